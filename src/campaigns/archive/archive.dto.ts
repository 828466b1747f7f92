import { z } from 'zod';
import { shortText } from '../../kinds/schemas.js';
import { namedObject } from '../../platform/http/schemas.js';

export const campaignContentsSchema = namedObject('CampaignContents', {
  tasks: z.number(),
  questions: z.number(),
  teams: z.number(),
  members: z.number(),
  runs: z.number().describe('Every version.'),
  labels: z.number().describe('Votes included.'),
  publications: z.number(),
  needsAdministrator: z.boolean().describe('It holds labels or publications: only an administrator can delete it.'),
});
export type CampaignContents = z.infer<typeof campaignContentsSchema>;

export const campaignDeletionSchema = z.strictObject({ confirm: shortText().describe("The campaign's id, again.") });
export type CampaignDeletion = z.infer<typeof campaignDeletionSchema>;
