import { z } from 'zod';
import { type Fields, fieldsIn, isSameValue, valueAt, withFields } from '../evaluation/field-changes.js';
import type { conflictSchema } from './http/schemas.js';
import { Refusal } from './refusal.js';

export const baseSchema = z
  .record(z.string(), z.unknown())
  .optional()
  .describe(
    'The values that you read for the fields that you change, in the same shape. ' +
      'If one was changed since, the request is refused with `edit-conflict`.',
  );

type Conflict = z.infer<typeof conflictSchema>;

export class EditConflict extends Refusal {
  constructor(readonly conflicts: Conflict[]) {
    const names = conflicts.map(({ path }) => path.join('.')).join(', ');
    super(409, 'edit-conflict', {
      en: `Nothing was saved: someone else has changed this since you read it (${names}).`,
      fr: `Rien n’a été enregistré : quelqu’un d’autre a modifié ceci depuis votre lecture (${names}).`,
    });
  }
}

/**
 * Applies the given fields to what is stored, unless that would undo a change that the author has not seen.
 * The caller holds a lock on `current`. `wholes` names the groups of fields that count as one value.
 */
export function mergeEdit<Subject extends object>(
  current: Subject,
  edit: object,
  base: Fields | undefined,
  wholes: readonly string[] = [],
): Subject {
  const given = fieldsIn(edit, wholes);
  if (!base) return withFields(current, given);

  const changes = given.filter(({ path, value }) => !isSameValue(value, valueAt(base, path)));
  const conflicts = changes
    .map(({ path, value }) => ({ path, current: valueAt(current, path), yours: value }))
    .filter((field) => !isSameValue(field.current, valueAt(base, field.path)))
    // The same request sent twice, or two people who made the same correction.
    .filter((field) => !isSameValue(field.current, field.yours));
  if (conflicts.length > 0) throw new EditConflict(conflicts);
  return withFields(current, changes);
}

/** In a group whose names are free, such as tags, null removes an entry. */
export function withoutNulls<Value>(entries: Record<string, Value | null>): Record<string, Value> {
  return Object.fromEntries(Object.entries(entries).filter((entry): entry is [string, Value] => entry[1] !== null));
}
