import { z } from 'zod';
import { labelSchema, questionTypeSchema, unitSchema } from '../campaigns/campaigns.dto.js';
import { instant } from '../platform/http/schemas.js';

export const resultsQuerySchema = z.strictObject({
  task: z.string().optional(),
  view: z.enum(['published']).optional().describe('For an organizer: the latest publication, not the live figures.'),
  language: z.string().optional(),
});
export type ResultsQuery = z.infer<typeof resultsQuerySchema>;

const range = { unit: unitSchema, measure: z.string(), value: z.number().nullable(), upper: z.number().nullable() };

const scoreSchema = z
  .object({
    ...range,
    subset: z.string(),
    questions: z.number(),
    judgedShare: z.number().nullable(),
    provisional: z.boolean(),
  })
  .meta({ id: 'Score' });

export const publicationSchema = z.object({ number: z.number(), publishedAt: instant }).meta({ id: 'Publication' });
export type PublicationDto = z.infer<typeof publicationSchema>;

const runHeading = { id: z.string(), name: z.string(), team: z.string(), scores: z.array(scoreSchema) };

const taskResultsSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    live: z.boolean().describe('False when the figures are those of the publication.'),
    units: z.array(unitSchema),
    credit: z.array(labelSchema),
    alwaysYes: z.number().nullable(),
    notices: z.array(z.object({ code: z.string(), question: z.string(), message: z.string() })),
    runs: z.array(
      z
        .object({ ...runHeading, detailed: z.boolean().describe('Whether the caller may open it by question.') })
        .meta({ id: 'RunResults' }),
    ),
  })
  .meta({ id: 'TaskResults' });

export const resultsSchema = z
  .object({ publication: publicationSchema.nullable(), tasks: z.array(taskResultsSchema) })
  .meta({ id: 'Results' });
export type ResultsDto = z.infer<typeof resultsSchema>;

export const runDetailSchema = z
  .object({
    ...runHeading,
    questions: z.array(
      z.object({ id: z.string(), type: questionTypeSchema, text: z.string(), scores: z.array(z.object(range)) }),
    ),
  })
  .meta({ id: 'RunDetail' });
export type RunDetail = z.infer<typeof runDetailSchema>;

export const newPublicationSchema = z
  .object({
    tasks: z.array(z.string()).max(100).optional().describe('By default, every closed task.'),
    despiteMissingVerdicts: z.boolean().optional(),
  })
  .meta({ id: 'NewPublication' });
export type NewPublication = z.infer<typeof newPublicationSchema>;
