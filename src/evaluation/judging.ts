import { countEach } from './collections.js';
import type { Localized } from './language.js';

// What judging means for every kind of task. A kind adds its own fields to an item, and its value to a judgment.

export interface BaseItem {
  question: string;
  /** The runs whose responses it shows, in order. An item that stands for a text, whoever gave it, has none. */
  runs?: string[] | null;
}

/** `verdict` is a final label that came with no judge's name. */
export const JUDGMENT_ROLES = ['judge', 'adjudicator', 'verdict'] as const;
export type JudgmentRole = (typeof JUDGMENT_ROLES)[number];

/** Lists of judgments are oldest first: a later one by the same judge in the same role replaces an earlier one. */
export interface BaseJudgment<Item extends BaseItem = BaseItem> {
  item: Item;
  judge: string | null;
  role: JudgmentRole;
  /** The judge is unsure: the item goes to the adjudicator even if the labels agree. */
  referred?: boolean;
  /** The model that is the task's second judge gave the same label, outside the audit: no other person is needed. */
  seconded?: boolean;
  /** A judge's remark, or an adjudicator's reason. */
  comment?: string | null;
  /** Only runs that came after the campaign gave its item, so it counts for no other run. */
  later?: boolean;
  /** The group in which an adjudicator put or left its item, seeing the question's other items. */
  placedIn?: string | null;
  /** Its place in the order of arrival, where a list of judgments is in another order. */
  serial?: number;
}

export const VERDICT_STATES = ['settled', 'awaiting', 'disputed'] as const;
/** `model`: one judge gave the label, and so did the model that stands in for the second. */
export const VERDICT_SOURCES = ['agreement', 'adjudicator', 'given', 'rule', 'loose', 'key', 'model'] as const;
export const DISPUTES = ['label', 'class', 'referral'] as const;

export interface BaseVerdict<Label extends string = string> {
  /** `awaiting`: fewer labels than the task has judges. `disputed`: enough labels, but they make no verdict. */
  state: (typeof VERDICT_STATES)[number];
  /** Null unless settled, and where judgments are averaged. */
  label: Label | null;
  source: (typeof VERDICT_SOURCES)[number] | null;
  dispute: (typeof DISPUTES)[number] | null;
}

/** The judgments of one item that no later one has replaced. */
export interface CurrentJudgments<Judgment extends BaseJudgment> {
  item: Judgment['item'];
  byJudge: Map<string, Judgment>;
  /** The latest adjudication, whoever made it. */
  adjudicated: Judgment | null;
  /** The latest verdict that came with no judge's name. */
  given: Judgment | null;
}

/** Reduces a history, oldest first, to what stands now on each item. */
export function currentJudgments<Judgment extends BaseJudgment>(
  judgments: Iterable<Judgment>,
  keyOf: (item: Judgment['item']) => string,
): Map<string, CurrentJudgments<Judgment>> {
  const items = new Map<string, CurrentJudgments<Judgment>>();
  for (const judgment of judgments) {
    const key = keyOf(judgment.item);
    let current = items.get(key);
    if (!current) {
      current = { item: judgment.item, byJudge: new Map(), adjudicated: null, given: null };
      items.set(key, current);
    }
    if (judgment.role === 'adjudicator') current.adjudicated = judgment;
    else if (judgment.role === 'verdict') current.given = judgment;
    else current.byJudge.set(judgment.judge ?? '', judgment);
  }
  return items;
}

export const NO_VERDICT = { state: 'awaiting', label: null, source: null, dispute: null } as const;

/** The verdict that one item's judgments give. `resolve` may draw a label from judges who disagree. */
export function verdictOf<Judgment extends BaseJudgment, Label extends string>(
  { adjudicated, given, byJudge }: CurrentJudgments<Judgment>,
  judgesNeeded: number,
  labelOf: (judgment: Judgment) => Label,
  resolve: (labels: readonly Label[]) => Label | null,
): BaseVerdict<Label> {
  const settled = (label: Label, source: BaseVerdict['source']): BaseVerdict<Label> => ({
    state: 'settled',
    label,
    source,
    dispute: null,
  });
  if (adjudicated) return settled(labelOf(adjudicated), 'adjudicator');
  if (given) return settled(labelOf(given), 'given');
  const judgments = [...byJudge.values()];
  const labels = judgments.map(labelOf);
  const [first] = labels;
  if (first === undefined) return NO_VERDICT;
  if (labels.length < judgesNeeded) return judgments[0]?.seconded ? settled(first, 'model') : NO_VERDICT;
  if (judgments.some(({ referred }) => referred)) return { ...NO_VERDICT, state: 'disputed', dispute: 'referral' };
  if (labels.every((label) => label === first)) return settled(first, 'agreement');
  const resolved = resolve(labels);
  return resolved === null ? { ...NO_VERDICT, state: 'disputed', dispute: 'label' } : settled(resolved, 'rule');
}

/** Null on a tie. */
export function mostFrequent<Label>(labels: readonly Label[]): Label | null {
  const [first, second] = [...countEach(labels)].sort((a, b) => b[1] - a[1]);
  return first && first[1] !== second?.[1] ? first[0] : null;
}

/** One thing that judges say of an item, by choosing one category. Agreement is measured scale by scale. */
export interface Scale {
  id: string;
  title: Localized;
  /** Where each has a `number`, the scale is ordered. */
  categories: { value: string; title: Localized; credited?: boolean; number?: number }[];
}

/** A label is a judgment's categories, one for each scale that its item is judged on. No category holds this sign. */
export const CATEGORY_SEPARATOR = '|';

/** Several scales may have a category of the same value, so name the scale when it is known. */
export function labelTitle(label: string, scales: readonly Scale[], scale?: string | null): Localized {
  const categories = scales.filter(({ id }) => id === (scale ?? id)).flatMap((one) => one.categories);
  const titles = label.split(CATEGORY_SEPARATOR).map((value) => {
    return categories.find((one) => one.value === value)?.title ?? { en: value, fr: value };
  });
  return { en: titles.map(({ en }) => en).join(', '), fr: titles.map(({ fr }) => fr).join(', ') };
}
