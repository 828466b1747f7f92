import { z } from 'zod';
import { confirmSchema } from '../campaigns/settings.dto.js';
import { shortText } from '../kinds/schemas.js';
import { namedObject, namedStrictObject } from '../platform/http/schemas.js';

export const judgingControlsSchema = namedStrictObject('JudgingControls', {
  depth: z
    .int()
    .min(1)
    .max(1000)
    .nullable()
    .optional()
    .describe('Judge down to this rank, except on questions that are judged whole. Null: all.'),
  ended: z.boolean().optional().describe('Judges can no longer give or change a label.'),
  confirm: confirmSchema,
});
export type JudgingControls = z.infer<typeof judgingControlsSchema>;

export const setAsideReasonSchema = namedStrictObject('SetAsideReason', {
  reason: shortText(1000),
  confirm: confirmSchema,
});
export type SetAsideReason = z.infer<typeof setAsideReasonSchema>;

export const setAsideSchema = namedObject('SetAside', { labels: z.number() });
export type SetAside = z.infer<typeof setAsideSchema>;
