import { z } from 'zod';
import { namedObject } from '../../platform/http/schemas.js';
import { checkName } from '../adjudication/adjudication.dto.js';

// Nothing in the list may tell a verdict that the model contradicts from one that it does not.

const outcome = z.enum(['open', 'confirmed', 'overruled']);

export const secondLookSchema = namedObject('SecondLook', {
  total: z.number().describe('The verdicts that are offered. `items` has the first thousand, the open ones first.'),
  items: z.array(
    z.object({
      check: checkName,
      id: z.string(),
      question: z.string(),
      verdict: z.string().describe('Its label before any adjudication.'),
      outcome,
      decidedByMe: z.boolean().describe('I may now read what the model said.'),
    }),
  ),
});
export type SecondLook = z.infer<typeof secondLookSchema>;

export const modelOpinionSchema = namedObject('ModelOpinion', {
  model: z.string(),
  label: z.string(),
  scale: z.string().nullable().describe('The id of the label’s scale, if it has only one.'),
  reason: z.string().nullable(),
});
export type ModelOpinion = z.infer<typeof modelOpinionSchema>;
