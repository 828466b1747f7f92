import { z } from 'zod';
import { conflictSchema } from '../edit-conflict.js';

export const instant = z.iso.datetime({ offset: true });

export function iso(date: Date): string;
export function iso(date: Date | null): string | null;
export function iso(date: Date | null): string | null {
  return date?.toISOString() ?? null;
}

/** The `confirm` field of an upload: a form's fields are text. */
export const confirmFields = z.strictObject({
  confirm: z.enum(['true', 'false']).optional().describe('Go on despite the consequences that a first try listed.'),
});
export type ConfirmFields = z.infer<typeof confirmFields>;

export const problemSchema = z
  .object({
    file: z.string(),
    line: z.number().nullable(),
    column: z.string().nullable(),
    severity: z.enum(['error', 'warning']),
    code: z.string(),
    message: z.string(),
    unlisted: z
      .object({ code: z.string(), count: z.number() })
      .optional()
      .describe('On `too-many-problems`: how many more problems of one kind there are.'),
  })
  .meta({ id: 'Problem' });

export const errorSchema = z
  .object({
    code: z.string(),
    message: z.string(),
    request: z.string().optional().describe('On a fault of the server: the id to look for in its log.'),
    problems: z.array(problemSchema).optional(),
    consequences: z
      .array(z.string())
      .optional()
      .describe('What the request will do if it is sent again with `confirm`.'),
    conflicts: z.array(conflictSchema).optional().describe('On `edit-conflict`: both values of each field.'),
  })
  .meta({ id: 'Error' });

export type ErrorDto = z.infer<typeof errorSchema>;
