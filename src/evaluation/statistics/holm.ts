/** Holm's adjustment of the p-values of one table, in their own order. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  for (const [place, [index, p]] of [...ps.entries()].sort(([, a], [, b]) => a - b).entries()) {
    adjusted[index] = highest = Math.max(highest, Math.min(1, (ps.length - place) * p));
  }
  return adjusted;
}
