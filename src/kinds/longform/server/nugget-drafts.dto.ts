import { z } from 'zod';
import { modelChoiceShape } from '../../../endpoints/endpoints.dto.js';
import { IMPORTANCES } from '../../../evaluation/model.js';
import { MAX_ID_LENGTH, MAX_NUGGET_LENGTH } from '../../../formats/limits.js';
import { namedObject, namedStrictObject } from '../../../platform/http/schemas.js';
import { shortText } from '../../schemas.js';
import { MOST_DRAFTS } from '../draft-nuggets.js';

export const draftSchema = namedObject('NuggetDraft', {
  id: z.string(),
  text: z.string(),
  importance: z.enum(IMPORTANCES),
  model: z.string(),
});
export type Draft = z.infer<typeof draftSchema>;

export const draftCountSchema = namedObject('NuggetDraftCount', { question: z.string(), drafts: z.number() });
export type DraftCount = z.infer<typeof draftCountSchema>;

export const draftingSchema = namedStrictObject('NuggetDrafting', {
  ...modelChoiceShape,
  question: z
    .string()
    .max(MAX_ID_LENGTH)
    .optional()
    .describe('By default, every question that has answers, and neither nuggets nor drafts.'),
});
export type Drafting = z.infer<typeof draftingSchema>;

export const givenDraftsSchema = namedStrictObject('GivenNuggetDrafts', {
  model: shortText(),
  drafts: z
    .array(z.strictObject({ text: shortText(MAX_NUGGET_LENGTH), importance: z.enum(IMPORTANCES) }))
    .max(MOST_DRAFTS),
});
export type GivenDrafts = z.infer<typeof givenDraftsSchema>;

export const draftIds = z.array(z.uuid()).max(1000);

export const discardSchema = namedStrictObject('DiscardedNuggetDrafts', { drafts: draftIds });
export type Discard = z.infer<typeof discardSchema>;
