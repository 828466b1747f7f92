import { z } from 'zod';
import { confirmSchema } from '../campaigns/settings.dto.js';
import { shortText } from '../kinds/schemas.js';

export const judgingControlsSchema = z
  .strictObject({
    depth: z.int().min(1).max(1000).nullable().optional().describe('Judge down to this rank, lists whole. Null: all.'),
    ended: z.boolean().optional().describe('Judges can no longer give or change a label.'),
    confirm: confirmSchema,
  })
  .meta({ id: 'JudgingControls' });
export type JudgingControls = z.infer<typeof judgingControlsSchema>;

export const setAsideReasonSchema = z
  .strictObject({ reason: shortText(1000), confirm: confirmSchema })
  .meta({ id: 'SetAsideReason' });
export type SetAsideReason = z.infer<typeof setAsideReasonSchema>;

export const setAsideSchema = z.object({ labels: z.number() }).meta({ id: 'SetAside' });
export type SetAside = z.infer<typeof setAsideSchema>;
