import { z } from 'zod';
import { slugSchema } from '../campaigns/settings.dto.js';
import { PHASES } from '../campaigns/timeline.js';
import { LANGUAGES } from '../evaluation/language.js';
import { REGISTRATION_MODES } from '../formats/campaign/home.js';
import { LEADERBOARD } from '../kinds/rules.js';
import { localizedSchema } from '../kinds/schemas.js';
import { baseSchema } from '../platform/edit-conflict.js';
import { instant, namedObject } from '../platform/http/schemas.js';

const texts = {
  tagline: z.string().describe('One line under the title.'),
  organizers: z.string().describe('Markdown.'),
  rules: z.string().describe('Markdown.'),
  citation: z.string().describe('Plain text, such as a BibTeX entry.'),
};
const guidelines = z.array(slugSchema).describe('The tasks whose guidelines the page shows.');

export const homeSettingsSchema = namedObject('HomeSettings', {
  public: z.boolean(),
  ...texts,
  guidelines,
  link: z.string().describe('The page’s address, which answers once it is public.'),
});
export type HomeSettingsDto = z.infer<typeof homeSettingsSchema>;

export const homeEditSchema = z
  .strictObject({
    public: z.boolean(),
    tagline: texts.tagline.trim().max(300),
    organizers: texts.organizers.trim().max(20_000),
    rules: texts.rules.trim().max(20_000),
    citation: texts.citation.trim().max(20_000),
    guidelines: guidelines.max(1000),
    base: baseSchema,
  })
  .partial()
  .meta({ id: 'HomeEdit', description: 'What is left out stays as it is.' });
export type HomeEdit = z.infer<typeof homeEditSchema>;

const homeTaskSchema = namedObject('HomeTask', {
  id: z.string(),
  title: z.string(),
  description: z.string().describe('Markdown.'),
  kind: z.object({ title: localizedSchema, summary: localizedSchema }),
  guidelines: z.string().describe('Markdown. Empty unless the organizers show them.'),
  phase: z.enum(PHASES).exclude(['draft']).describe('For a team that has no extension of its own.'),
  suspended: z.boolean(),
  hasCorpus: z.boolean(),
  corpusAt: instant.nullable(),
  questionsAt: instant.nullable(),
  deadline: instant.nullable(),
  extended: z.boolean().describe('The deadline was extended for all teams.'),
  runsPerTeam: z.number(),
  judges: z.number().describe('For each item. 0 when the scores need no people.'),
  secondIsModel: z.boolean().describe('A model stands in for the second judge where it agrees with the first.'),
  leaderboard: LEADERBOARD.nullable(),
  takesLaterRuns: z.boolean(),
  files: z.array(z.object({ name: z.string(), release: instant, held: z.boolean() })),
});
export type HomeTask = z.infer<typeof homeTaskSchema>;

export const homePageSchema = namedObject('HomePage', {
  id: z.string(),
  title: z.string(),
  description: z.string().describe('Markdown.'),
  language: z.enum(LANGUAGES),
  timezone: z.string(),
  now: instant,
  ...texts,
  registration: z.enum(REGISTRATION_MODES).nullable().describe('Null while it is closed.'),
  tasks: z.array(homeTaskSchema),
  announcements: z
    .array(
      z.object({
        id: z.string(),
        task: z.string().nullable(),
        title: z.string(),
        body: z.string().describe('Markdown.'),
        createdAt: instant,
      }),
    )
    .describe('Newest first.'),
  hasResults: z.boolean().describe('Some results were made public.'),
});
export type HomePage = z.infer<typeof homePageSchema>;
