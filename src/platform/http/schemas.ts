import { z } from 'zod';

/** An object that has a name in the OpenAPI document, and so a type of that name in the generated client. */
export function namedObject<Shape extends z.ZodRawShape>(id: string, shape: Shape): z.ZodObject<Shape> {
  return z.object(shape).meta({ id });
}

/** The same, for a request that is refused if it has any other field. */
export function namedStrictObject<Shape extends z.ZodRawShape>(
  id: string,
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape).meta({ id });
}

export const instant = z.iso.datetime({ offset: true });

/** A time in a response. The route gives a Date, so take the type of its result with `z.input`. */
export const sentTime = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(instant);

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

export const problemSchema = namedObject('Problem', {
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
});

export const conflictSchema = namedObject('EditConflict', {
  path: z.array(z.string()).describe('The field, after the groups that hold it.'),
  current: z.unknown().describe('What is stored now; null if the field is not set.'),
  yours: z.unknown(),
});

export const errorSchema = namedObject('Error', {
  code: z.string(),
  message: z.string(),
  request: z.string().optional().describe('On a fault of the server: the id to look for in its log.'),
  problems: z.array(problemSchema).optional(),
  consequences: z.array(z.string()).optional().describe('What the request will do if it is sent again with `confirm`.'),
  conflicts: z.array(conflictSchema).optional().describe('On `edit-conflict`: both values of each field.'),
});

export type ErrorDto = z.infer<typeof errorSchema>;
