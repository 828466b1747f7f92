/** Each stored label or vote that an import would undo, and what the file has in its place. */
export type MayUndo = (stored: string[], given: string[]) => boolean;

interface Comparison<Row> {
  authorOf: (row: Row) => string;
  contentOf: (row: Row) => string;
  /** For people. */
  textOf: (row: Row) => string;
}

/**
 * A row of a file undoes a stored one that was made in the browser, or that had already replaced that very row.
 * Returns the rows to import: all of them if `mayUndo` agrees, and otherwise those that undo nothing.
 */
export function withoutUndoing<Row>(
  fresh: Row[],
  oldestFirst: readonly (Row & { imported: boolean })[],
  { authorOf, contentOf, textOf }: Comparison<Row>,
  mayUndo: MayUndo,
): Row[] {
  const latest = new Map(oldestFirst.map((row) => [authorOf(row), row]));
  const seen = new Set(oldestFirst.map(contentOf));
  const undone = fresh.flatMap((given) => {
    const stored = latest.get(authorOf(given));
    return stored && (!stored.imported || seen.has(contentOf(given))) ? [{ stored, given }] : [];
  });
  if (undone.length === 0) return fresh;

  const storedTexts = undone.map(({ stored }) => textOf(stored));
  const givenTexts = undone.map(({ given }) => textOf(given));
  if (mayUndo(storedTexts, givenTexts)) return fresh;
  const refused = new Set(undone.map(({ given }) => given));
  return fresh.filter((row) => !refused.has(row));
}
