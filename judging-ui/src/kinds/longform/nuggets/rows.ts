import { textKey } from '../../../../../src/evaluation/keys';
import type { DraftNugget } from '../../../../../src/kinds/longform/merge-nuggets';

/** A nugget in the editor. `key` tells it from the others before it has an id. */
export interface Row extends DraftNugget {
  key: string;
  /** The ids of the model's drafts that it was made from. */
  accepts?: string[];
}

let rowsMade = 0;

export const rowOf = (nugget: DraftNugget): Row => ({ ...nugget, key: nugget.id ?? `new ${++rowsMade}` });

export const isBlank = ({ text }: DraftNugget): boolean => text.trim() === '';

/** A row with no text is no nugget. */
export function nuggetsOf(rows: readonly Row[]): DraftNugget[] {
  return rows
    .filter((row) => !isBlank(row))
    .map(({ id, text, importance, weight }) => ({ id, text: text.trim(), importance, weight }));
}

/** The ids of the model's drafts that the rows were made from, or that they repeat. */
export function acceptedIn(rows: readonly Row[], drafts: readonly { id: string; text: string }[]): string[] {
  const isIn = (row: Row, id: string, text: string): boolean =>
    !isBlank(row) && (row.accepts?.includes(id) || textKey(row.text) === textKey(text));
  return drafts.flatMap(({ id, text }) => (rows.some((row) => isIn(row, id, text)) ? id : []));
}

export function moved(rows: readonly Row[], from: number, to: number): Row[] {
  return rows.toSpliced(from, 1).toSpliced(to, 0, rows[from] as Row);
}

/** One nugget with all their words, to be cut down. It takes the first id among them, and is vital if any was. */
export function mergedRow(rows: readonly Row[]): Row {
  const weights = rows.flatMap(({ weight }) => weight ?? []);
  return {
    ...(rows.find(({ id }) => id !== undefined) ?? (rows[0] as Row)),
    text: [...new Set(nuggetsOf(rows).map(({ text }) => text))].join(' '),
    importance: rows.some(({ importance }) => importance === 'vital') ? 'vital' : 'okay',
    accepts: rows.flatMap(({ accepts = [] }) => accepts),
    weight: weights.length > 0 ? Math.max(...weights) : undefined,
  };
}
