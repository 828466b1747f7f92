import { z } from 'zod';
import { baseSchema } from '../../platform/edit-conflict.js';
import { instant, namedObject } from '../../platform/http/schemas.js';
import { shortText } from '../../kinds/schemas.js';

export const typedTime = shortText(50).describe(
  "`2027-02-08 23:59` in the campaign's time zone, or ISO 8601 with an offset.",
);
export const reasonText = shortText(500);
const confirm = z.boolean().optional();

export const scheduleSchema = namedObject('Schedule', {
  timezone: z.string(),
  corpus: instant.nullable(),
  questions: instant.nullable(),
  deadline: instant.nullable(),
  openedByHandAt: instant.nullable(),
  closedByHandAt: instant.nullable(),
  extensions: z.array(
    z.object({ team: z.string().nullable().describe('Null for all teams.'), deadline: instant, reason: z.string() }),
  ),
});
export type ScheduleDto = z.infer<typeof scheduleSchema>;

export const newScheduleSchema = z
  .strictObject({
    corpus: typedTime.nullable(),
    questions: typedTime.nullable(),
    deadline: typedTime.nullable(),
    base: baseSchema,
    confirm,
  })
  .partial()
  .meta({ id: 'NewSchedule', description: 'A date that is left out stays as it is; null removes it.' });
export type NewSchedule = z.infer<typeof newScheduleSchema>;

export const phaseMoveSchema = z.strictObject({ confirm }).optional();
export type PhaseMove = z.infer<typeof phaseMoveSchema>;

export const extendedTeamSchema = z.strictObject({ team: shortText().optional().describe('By default, all teams.') });
export type ExtendedTeam = z.infer<typeof extendedTeamSchema>;

export const newExtensionSchema = extendedTeamSchema
  .extend({ deadline: typedTime, reason: reasonText, confirm })
  .meta({ id: 'NewExtension' });
export type NewExtension = z.infer<typeof newExtensionSchema>;

export const newSuspensionSchema = z
  .strictObject({ reason: reasonText, until: typedTime.nullable(), base: baseSchema })
  .partial()
  .meta({ id: 'NewSuspension', description: 'With `base`, what is left out stays as it is.' });
export type NewSuspension = z.infer<typeof newSuspensionSchema>;
