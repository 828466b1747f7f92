import { z } from 'zod';
import { fromUploadSchema } from '../accounts/uploads.controller.js';
import { slugSchema } from '../campaigns/settings.dto.js';
import { ENCODINGS } from '../evaluation/encodings.js';
import { shortText } from '../kinds/schemas.js';
import { confirmFields } from '../platform/http/schemas.js';
import { SIDES } from './merge/three-way.js';

const keep = z
  .enum(SIDES)
  .optional()
  .describe('The side that wins the conflicts. Without it and without `choices`, `confirm` gives them to the folder.');

const encoding = z.enum(ENCODINGS).optional().describe('Of campaign.yaml, and of the files that it gives no encoding.');

export const folderFields = confirmFields.extend({ keep, encoding });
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
    encoding,
    encodings: z
      .array(z.strictObject({ file: z.string().max(2000), encoding: z.enum(ENCODINGS) }))
      .optional()
      .describe('The same, for single files, by their paths in the folder.'),
    choices: z
      .array(z.strictObject({ id: z.string().max(100), keep: z.enum(SIDES) }))
      .optional()
      .describe('The side that wins each of these differences.'),
  })
  .meta({ id: 'FolderImport' });
export type FolderImport = z.infer<typeof folderImportSchema>;
export type ImportRequest = Omit<FolderImport, 'upload'>;
