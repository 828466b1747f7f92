import { z } from 'zod';
import { labelSchema } from '../../campaigns/campaigns.dto.js';
import { INCONSISTENCY_KINDS } from '../../evaluation/inconsistencies.js';
import { givenLabel, item, questionLine, sheet } from '../judging.dto.js';

// Nothing here may name a judge, a team, a run or a rank.

export const disputesSchema = z
  .array(questionLine.extend({ items: z.number(), disputed: z.number(), adjudicated: z.number() }))
  .meta({ id: 'Disputes' });
export type Disputes = z.infer<typeof disputesSchema>;

const seat = z.number().describe('The same for all the labels of one person, within this question only.');

const adjudicatorItem = item
  .extend({
    labels: z.array(givenLabel.extend({ seat })).describe("The judges' labels, without their names."),
    dispute: z.enum(['label', 'class', 'referral']).nullable(),
    unplaced: labelSchema.nullable().describe('In a dispute over its class, its label once it is placed.'),
    verdict: z.object({ label: labelSchema, class: z.string().nullable(), adjudicated: z.boolean() }).nullable(),
    reason: z.string().nullable().describe('Given with the decision that stands.'),
    decidedByMe: z.boolean().describe('I have a decision to take back.'),
    standing: labelSchema.nullable().describe('The verdict without my decisions. Any other label needs a reason.'),
  })
  .meta({ id: 'AdjudicatorItem' });
export const adjudicatorSheetSchema = sheet
  .extend({ items: z.array(adjudicatorItem) })
  .meta({ id: 'AdjudicatorSheet' });
export type AdjudicatorSheet = z.infer<typeof adjudicatorSheetSchema>;

export const checkIdSchema = z.string().regex(/^[0-9a-f]{32}$/);
const check = z.string().describe('Marks this as checked. It changes when one of the verdicts does.');

export const inconsistenciesSchema = z.array(
  z
    .object({
      check,
      checked: z.boolean(),
      kind: z.enum(INCONSISTENCY_KINDS),
      question: questionLine,
      text: z.string().describe('The answer or the passage at issue.'),
      items: z.array(z.string()),
    })
    .meta({ id: 'Inconsistency' }),
);
export type Inconsistencies = z.infer<typeof inconsistenciesSchema>;

export const sampleQuerySchema = z.strictObject({
  size: z.coerce.number().int().min(1).max(1000).default(20),
  seed: z.coerce.number().int().min(0).max(1_000_000_000).default(1),
});
export type SampleQuery = z.infer<typeof sampleQuerySchema>;

export const sampleSchema = z
  .object({
    population: z.number().describe('The verdicts on which the judges agreed.'),
    items: z.array(
      z.object({
        check,
        id: z.string(),
        question: z.string(),
        agreed: labelSchema,
        outcome: z.enum(['open', 'confirmed', 'overruled']),
      }),
    ),
  })
  .meta({ id: 'VerdictSample' });
export type Sample = z.infer<typeof sampleSchema>;
