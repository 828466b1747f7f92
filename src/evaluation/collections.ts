/** Keeps the order of the values, and of the keys' first appearances. */
export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** As `groupBy`, without the values that have no key. */
export function groupByKnown<T, K>(values: Iterable<T>, keyOf: (value: T) => K | null | undefined): Map<K, T[]> {
  const groups = groupBy(values, (value) => keyOf(value) ?? null);
  groups.delete(null);
  return groups as Map<K, T[]>;
}

export function countEach<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

export function sum<T>(values: Iterable<T>, amountOf: (value: T) => number): number {
  let total = 0;
  for (const value of values) total += amountOf(value);
  return total;
}

/** Null, never NaN or a silent zero, when there is nothing to divide by. */
export function ratio(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

export function meanOf<T>(values: readonly T[], valueOf: (value: T) => number): number | null {
  return ratio(sum(values, valueOf), values.length);
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** As `memoize`, for keys that never change. A value is forgotten with its key. */
export function memoizeWeakly<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** An order that no locale changes. UTF-16 would put an emoji before U+FF01. */
export function compareCodePoints(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
