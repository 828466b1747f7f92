import { createHash } from 'node:crypto';
import { compareCodePoints } from '../../evaluation/collections.js';
import { isAttachment } from './definition.js';

/** An object's values by dotted name, such as `rules.judging.judges`. */
export type Fields = Map<string, unknown>;

/** The digest of a value that is absent or empty. */
export const NOTHING = '';

/** The objects whose members are merged one by one. Any other value is merged whole. */
const GROUPS = ['rules', 'rules.judging', 'rules.maxAnswers', 'rules.settings', 'tags', 'home'];

export function fieldsOf(object: object, prefix = ''): Fields {
  const fields: Fields = new Map();
  for (const [key, value] of Object.entries(object) as [string, unknown][]) {
    const name = prefix + key;
    if (value === undefined) continue;
    if (!GROUPS.includes(name)) {
      fields.set(name, value);
      continue;
    }
    // So that a group is still there when it has no member.
    fields.set(name, {});
    for (const [inner, member] of fieldsOf(value as object, `${name}.`)) fields.set(inner, member);
  }
  return fields;
}

/** The inverse of `fieldsOf`. */
export function objectOf<Result>(fields: Fields, prefix = ''): Result {
  const members = [...fields].filter(([name]) => prefixOf(name) === prefix);
  const entries = members.map(([name, value]) => [
    name.slice(prefix.length),
    GROUPS.includes(name) ? objectOf(fields, `${name}.`) : value,
  ]);
  return Object.fromEntries(entries) as Result;
}

function prefixOf(name: string): string {
  const group = GROUPS.findLast((candidate) => name.startsWith(`${candidate}.`));
  return group === undefined ? '' : `${group}.`;
}

export function isEmpty(value: unknown): boolean {
  if (value === null || value === undefined || value === '') return true;
  return typeof value === 'object' && !(value instanceof Date) && Object.keys(value).length === 0;
}

/** Equal values have equal digests, whatever the order of their keys. */
export function digestOf(value: unknown): string {
  if (isEmpty(value)) return NOTHING;
  return createHash('sha256').update(spellingOf(value)).digest('base64url').slice(0, 12);
}

/** As JSON, with its keys in order. */
export const spellingOf = (value: unknown): string => JSON.stringify(value, inOneSpelling);

function inOneSpelling(_: string, value: unknown): unknown {
  if (isAttachment(value)) return value.checksum;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const filled = Object.entries(value).filter(([, member]) => !isEmpty(member));
  return Object.fromEntries(filled.sort(([a], [b]) => compareCodePoints(a, b)));
}
