import { z } from 'zod';
import { instant, namedObject } from '../../platform/http/schemas.js';

export const labelModelsSchema = z.array(
  namedObject('LabelModel', {
    id: z.string(),
    name: z.string().describe('Rules, tables and commands call the model by it.'),
    prompt: z.string().nullable().describe('The version of its prompt, if its labels came with one.'),
    labels: z.number(),
    updatedAt: instant,
    inUse: z.boolean().describe('The task’s rules name it.'),
  }),
);
export type LabelModels = z.infer<typeof labelModelsSchema>;
