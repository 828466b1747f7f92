import { z } from 'zod';
import { localizedSchema } from '../../kinds/schemas.js';
import { instant, namedObject } from '../../platform/http/schemas.js';

const stepSchema = namedObject('SampleStep', {
  questions: z.number().describe('The size of the sample.'),
  labels: z.number().describe('Those that it still takes from judges.'),
  hours: z.number().nullable(),
  margins: z
    .array(z.number().nullable())
    .describe('For each measure, half the widest 95% interval among the runs. Null where there would be no estimate.'),
});

const waitingSchema = namedObject('SampleWaiting', {
  id: z.string(),
  place: z.number().describe('In the order of judging, from 1.'),
  awaiting: z.number().describe('Items that await labels.'),
  disputed: z.number(),
  lackingDocuments: z.number().describe('Those of the awaiting items whose document is missing.'),
  needsRuling: z.boolean().describe('Its items are settled, and a NIL response awaits a ruling.'),
  heldBy: z.array(z.object({ name: z.string(), until: instant })),
});

const sampleOutlookSchema = namedObject('SampleOutlook', {
  questions: z.number().describe('How many count: the longest wholly settled start of the order.'),
  total: z.number(),
  settledBeyond: z.number().describe('Settled questions that do not count yet, since one before them is not.'),
  seed: z.string(),
  model: z
    .object({
      name: z.string(),
      labelled: z.number().describe('Among the runs, the fewest questions on which it labelled every item.'),
      leftOut: z.boolean().describe('For some run, it did not label the sample and the other questions alike.'),
    })
    .nullable(),
  measures: z.array(
    z.object({
      title: localizedSchema,
      atWorst: z.boolean().describe('The sample is too small to tell, so its margins assume the worst.'),
    }),
  ),
  steps: z.array(stepSchema).describe('From the present sample to all the questions.'),
  waiting: z.array(waitingSchema).describe('The first unsettled questions, which hold the sample back.'),
  updating: z.boolean(),
});
export type SampleOutlook = z.infer<typeof sampleOutlookSchema>;

export const sampleReplySchema = z.object({
  sample: sampleOutlookSchema.nullable().describe('Null unless the task is judged on a sample.'),
});
