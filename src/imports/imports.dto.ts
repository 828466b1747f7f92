import { z } from 'zod';
import { fromUploadSchema } from '../accounts/uploads.controller.js';
import { slugSchema } from '../campaigns/settings.dto.js';
import { confirmFields } from '../platform/http/schemas.js';
import { shortText } from '../kinds/schemas.js';
import { SIDES } from './merge/three-way.js';

const keep = z
  .enum(SIDES)
  .optional()
  .describe('The side that wins the conflicts. Without it and without `choices`, `confirm` gives them to the folder.');

export const folderFields = confirmFields.extend({ keep });
export type FolderFields = z.infer<typeof folderFields>;

const creation = z.strictObject({
  id: slugSchema,
  title: shortText(),
  dates: z.boolean().optional().describe('Keep the folder’s dates. By default, the tasks are drafts.'),
  runs: z.boolean().optional().describe('Bring in the folder’s teams, runs and judgments.'),
});
export type Creation = z.infer<typeof creation>;

export const folderImportSchema = fromUploadSchema
  .extend({
    create: creation.optional().describe('Make a new campaign, whatever the id in campaign.yaml. It updates none.'),
    update: slugSchema.optional().describe('Refuse a folder that is not this campaign’s. It creates none.'),
    preview: z.boolean().optional().describe('Change nothing, and list the changes and the differences.'),
    keep,
    choices: z
      .array(z.strictObject({ id: z.string().max(100), keep: z.enum(SIDES) }))
      .optional()
      .describe('The side that wins each of these differences.'),
  })
  .meta({ id: 'FolderImport' });
export type FolderImport = z.infer<typeof folderImportSchema>;
export type ImportRequest = Omit<FolderImport, 'upload'>;
