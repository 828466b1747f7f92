import { z } from 'zod';
import { checkName } from '../../../judging/adjudication/adjudication.dto.js';
import { questionLine } from '../../../judging/judging.dto.js';
import { lesson } from '../../../judging/practice/practice.dto.js';
import { namedObject, namedStrictObject } from '../../../platform/http/schemas.js';
import { shortText } from '../../schemas.js';
import { INCONSISTENCY_KINDS } from '../scoring/inconsistencies.js';

export const inconsistenciesSchema = z.array(
  namedObject('Inconsistency', {
    check: checkName,
    checked: z.boolean(),
    kind: z.enum(INCONSISTENCY_KINDS),
    question: questionLine,
    text: z.string().describe('The answer or the passage at issue.'),
    items: z.array(z.string()),
  }),
);
export type Inconsistencies = z.infer<typeof inconsistenciesSchema>;

export const writtenExampleSchema = namedStrictObject('WrittenExample', {
  ...lesson,
  question: shortText(1000),
  answer: shortText(1000).nullish().describe('Without one, the passage is what gets the label.'),
  passage: shortText(5000).nullish(),
  document: shortText(50_000).nullish().describe('Its text.'),
});
export type WrittenExample = z.infer<typeof writtenExampleSchema>;
