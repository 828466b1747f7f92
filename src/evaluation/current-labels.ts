import type { Item, Judgment } from './model.js';

/** The judgments of one item that no later one has replaced. */
export interface CurrentLabels {
  item: Item;
  byJudge: Map<string, Judgment>;
  /** The latest adjudication, whoever made it. */
  adjudicated: Judgment | null;
  /** The latest verdict that came with no judge's name. */
  given: Judgment | null;
}

/** Reduces a history, oldest first, to what stands now on each item. */
export function currentLabels(
  judgments: Iterable<Judgment>,
  keyOf: (item: Item) => string,
): Map<string, CurrentLabels> {
  const items = new Map<string, CurrentLabels>();
  for (const judgment of judgments) {
    const key = keyOf(judgment.item);
    let labels = items.get(key);
    if (!labels) items.set(key, (labels = { item: judgment.item, byJudge: new Map(), adjudicated: null, given: null }));
    if (judgment.role === 'adjudicator') labels.adjudicated = judgment;
    else if (judgment.role === 'verdict') labels.given = judgment;
    else labels.byJudge.set(judgment.judge ?? '', judgment);
  }
  return items;
}
