import { z } from 'zod';
import { instant, namedObject, problemSchema } from '../../platform/http/schemas.js';

export const labelModelsSchema = z.array(
  namedObject('LabelModel', {
    id: z.string(),
    name: z.string().describe('Rules, tables and commands call the model by it.'),
    prompt: z.string().nullable().describe('The version of its prompt, if its labels came with one.'),
    labels: z.number(),
    updatedAt: instant,
    inUse: z.boolean().describe('The task’s rules name it.'),
    settledOnly: z
      .boolean()
      .describe('The caller may still judge, so their download has only the labels on settled items.'),
  }),
);
export type LabelModels = z.infer<typeof labelModelsSchema>;

export const modelFileSchema = namedObject('ModelFileReport', {
  labels: z.number().describe('Those that were new or different.'),
  models: z.array(z.string()).describe('The names under which they are kept.'),
  problems: z.array(problemSchema),
});
export type ModelFileReport = z.infer<typeof modelFileSchema>;
