export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** Largest first. A tie goes to the first seen. */
export function byTotal<Key>(totals: ReadonlyMap<Key, number>): [Key, number][] {
  return [...totals].sort(([, a], [, b]) => b - a);
}
