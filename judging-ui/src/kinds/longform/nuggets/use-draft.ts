import { useState } from 'react';
import type { Nugget } from '../../../../../src/evaluation/model';
import { type DraftNugget, isSameNugget } from '../../../../../src/kinds/longform/merge-nuggets';
import { isBlank, mergedRow, moved, nuggetsOf, type Row, rowOf } from './rows';

interface State {
  /** What the server had when the work began. */
  base: readonly Nugget[];
  rows: Row[];
  /** The rows before each change that was not typing, the latest last. */
  history: Row[][];
  /** The row that takes the focus. A new object asks again. */
  focus: { key: string } | null;
}

export interface Draft extends State {
  isChanged: boolean;
  type: (key: string, text: string) => void;
  /** After that row, or else at the end. */
  add: (text: string, after?: string) => void;
  /** Adds a model's drafts at the end. */
  accept: (drafts: readonly Nugget[]) => void;
  toggle: (key: string) => void;
  move: (key: string, by: 1 | -1) => void;
  merge: (keys: readonly string[]) => void;
  remove: (key: string) => void;
  /** Gives the focus to the row before or after. */
  step: (key: string, by: 1 | -1) => void;
  undo: () => void;
  restart: (base: readonly Nugget[], nuggets?: readonly DraftNugget[]) => void;
}

function startOf(base: readonly Nugget[], nuggets: readonly DraftNugget[] = base): State {
  return { base, rows: nuggets.map(rowOf), history: [], focus: null };
}

function differ(a: readonly DraftNugget[], b: readonly DraftNugget[]): boolean {
  return a.length !== b.length || a.some((nugget, at) => !isSameNugget(nugget, b[at]));
}

/** A question's nuggets while they are edited. Until something is changed, they follow the `stored` ones. */
export function useDraft(stored: readonly Nugget[]): Draft {
  const [state, setState] = useState(() => startOf(stored));
  const [seen, setSeen] = useState(stored);
  const { base, rows, history } = state;
  const isChanged = differ(nuggetsOf(rows), base);
  if (stored !== seen) {
    setSeen(stored);
    if (!isChanged && differ(stored, base)) setState(startOf(stored));
  }

  const placeOf = (key: string): number => rows.findIndex((row) => row.key === key);
  const withRow = (key: string, edit: (row: Row) => Partial<Row>): Row[] =>
    rows.map((row) => (row.key === key ? { ...row, ...edit(row) } : row));

  function change(next: Row[], focused?: Row): void {
    setState({ base, rows: next, history: [...history, rows], focus: focused ? { key: focused.key } : null });
  }

  return {
    ...state,
    isChanged,
    type: (key, text) => setState({ ...state, rows: withRow(key, () => ({ text })) }),
    add(text, after) {
      const row = rowOf({ text, importance: 'vital' });
      const placed = rows.toSpliced(after === undefined ? rows.length : placeOf(after) + 1, 0, row);
      change(
        placed.filter((one) => one === row || one.id !== undefined || !isBlank(one)),
        row,
      );
    },
    accept(drafts) {
      const added = drafts.map(({ id, text, importance }) => ({ ...rowOf({ text, importance }), accepts: [id] }));
      change([...rows, ...added], added[0]);
    },
    toggle: (key) =>
      change(withRow(key, ({ importance }) => ({ importance: importance === 'vital' ? 'okay' : 'vital' }))),
    move(key, by) {
      const at = placeOf(key);
      if (rows[at + by]) change(moved(rows, at, at + by), rows[at]);
    },
    merge(keys) {
      const chosen = rows.filter(({ key }) => keys.includes(key));
      if (chosen.length < 2) return;
      const merged = mergedRow(chosen);
      change(
        rows.flatMap((row) => (row === chosen[0] ? merged : chosen.includes(row) ? [] : row)),
        merged,
      );
    },
    remove(key) {
      const at = placeOf(key);
      change(rows.toSpliced(at, 1), rows[at - 1] ?? rows[at + 1]);
    },
    step(key, by) {
      const next = rows[placeOf(key) + by];
      if (next) setState({ ...state, focus: { key: next.key } });
    },
    undo: () => setState({ base, rows: history.at(-1) ?? rows, history: history.slice(0, -1), focus: null }),
    restart: (...start) => setState(startOf(...start)),
  };
}
