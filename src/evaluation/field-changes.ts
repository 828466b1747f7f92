/** What a form edits: named values, some of which are groups of further fields. */
export type Fields = Record<string, unknown>;

export interface FieldValue {
  /** From the outermost group to the field, such as rules, judging, judges. */
  path: string[];
  /** Null when the field is not set. */
  value: unknown;
}

function isGroup(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(fields: unknown, [name, ...rest]: readonly string[]): unknown {
  if (name === undefined) return fields ?? null;
  return isGroup(fields) && Object.hasOwn(fields, name) ? valueAt(fields[name], rest) : null;
}

/** Every field that is given. `wholes` names the groups, as dotted paths, that count as one value. */
export function fieldsIn(fields: object, wholes: readonly string[] = [], within: string[] = []): FieldValue[] {
  return Object.entries(fields).flatMap(([name, value]: [string, unknown]) => {
    const path = [...within, name];
    if (value === undefined) return [];
    return isGroup(value) && !wholes.includes(path.join('.')) ? fieldsIn(value, wholes, path) : [{ path, value }];
  });
}

/** Lists are compared in order, and groups in any order. */
export function isSameValue(one: unknown, other: unknown): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((entry, at) => isSameValue(entry, other[at]));
  }
  if (!isGroup(one) || !isGroup(other)) return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
  return [...Object.keys(one), ...Object.keys(other)].every((name) =>
    isSameValue(valueAt(one, [name]), valueAt(other, [name])),
  );
}

/** The fields that differ, each with its later value. */
export function changedFields(before: object, after: object, wholes: readonly string[] = []): FieldValue[] {
  const given = [...fieldsIn(before, wholes), ...fieldsIn(after, wholes)];
  const paths = new Map(given.map(({ path }) => [JSON.stringify(path), path]));
  return [...paths.values()]
    .map((path) => ({ path, value: valueAt(after, path) }))
    .filter(({ path, value }) => !isSameValue(valueAt(before, path), value));
}

function withValue(fields: unknown, [name, ...rest]: readonly string[], value: unknown): unknown {
  if (name === undefined) return value;
  return { ...(isGroup(fields) ? fields : {}), [name]: withValue(valueAt(fields, [name]), rest, value) };
}

/** A copy of `fields`, with these values set. */
export function withFields<Subject extends object>(fields: Subject, values: readonly FieldValue[]): Subject {
  return values.reduce((copy, { path, value }) => withValue(copy, path, value) as Subject, fields);
}
