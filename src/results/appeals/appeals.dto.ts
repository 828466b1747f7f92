import { z } from 'zod';
import { ITEM_FORMS } from '../../kinds/index.js';
import { shortText, unitSchema } from '../../kinds/schemas.js';
import { adjudicatorViewSchema } from '../../judging/adjudication/adjudication.dto.js';
import { givenFields } from '../../judging/judging.dto.js';
import { instant, namedObject, namedStrictObject, sentTime } from '../../platform/http/schemas.js';

const label = z.string().describe('A category of each scale of the item, separated by `|`.');

const outcome = z.enum(['upheld', 'changed']).describe('What became of the verdict.');

const decision = namedObject('AppealDecision', { outcome, label, reply: z.string() });

const subject = {
  question: z.string(),
  questionText: z.string(),
  unit: unitSchema,
  nil: z.boolean(),
  document: z.string().nullable(),
  answer: z.string().nullable(),
  passage: z.string().nullable().describe('Where a part of the response is contested, its statement.'),
  scale: z.string().nullable().describe('That of the contested part.'),
  contested: label.describe('The verdict as it was published.'),
  decision: decision.nullable(),
};

export const appealSchema = namedObject('Appeal', {
  id: z.string(),
  publication: z.number(),
  team: z.string(),
  run: z.object({ id: z.string(), name: z.string() }),
  rank: z.number(),
  part: z.string().nullable(),
  ...subject,
  reasons: z.string(),
  filedAt: sentTime,
  decidedAt: sentTime.nullable(),
});
export type AppealDto = z.input<typeof appealSchema>;

export const appealsSchema = namedObject('Appeals', {
  appealsUntil: instant.nullable().describe("The end of the window of the task's latest publication."),
  appealsOpen: z.boolean().describe('Whether an appeal can be filed now.'),
  open: z.number().describe('How many of these await a reply.'),
  appeals: z.array(appealSchema),
});
export type AppealsDto = z.input<typeof appealsSchema>;

export const newAppealSchema = namedStrictObject('NewAppeal', {
  run: z.uuid().toLowerCase(),
  question: z.string(),
  rank: z.int().min(1),
  unit: unitSchema.default('answer'),
  part: z.string().max(1000).optional().describe('Where a response is graded part by part, the id of one.'),
  reasons: shortText(4000).describe('The adjudicator reads them, and must not learn your team: do not name it.'),
});
export type NewAppeal = z.infer<typeof newAppealSchema>;

// Nothing below may name a team, a run or a rank.

export const caseSchema = namedObject('AppealCase', {
  id: z.string().describe('The id of any of its appeals names a case.'),
  ...subject,
  appeals: z.array(z.object({ id: z.string(), reasons: z.string() })),
});
export type CaseDto = z.infer<typeof caseSchema>;

const caseDetails = ITEM_FORMS.reduce((schema, form) => schema.extend(form.caseDetails.shape), z.object({}));

export const caseFileSchema = namedObject('AppealCaseFile', {
  case: caseSchema,
  setAside: z
    .boolean()
    .describe('What the verdict was about has changed since. The case can only be closed, as `upheld`.'),
  sheet: adjudicatorViewSchema.describe(
    'The contested item or, for a verdict from the key, the items that it rests on.',
  ),
  ...caseDetails.shape,
});
export type CaseFile = z.input<typeof caseFileSchema>;

export const rulingSchema = namedStrictObject('AppealRuling', {
  ...givenFields.shape,
  outcome,
  label: label.optional().describe('The new verdict of an item.'),
  reply: shortText(4000),
  appeals: z.array(z.string()).max(1000).optional().describe('Those that I read. Refused if another has come since.'),
});
export type Ruling = z.infer<typeof rulingSchema>;
