import type { BaseVerdict } from '../../evaluation/judging.js';
import type { Question, QuestionType } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import type { Labelled } from '../../evaluation/statistics/agreement.js';
import type { ItemType } from '../../kinds/item-type.js';
import type { PoolItem, PoolJudgment } from '../task-pool.js';
import type { Count } from './counts.store.js';

// The keys of each topic of the counts, which are stored as JSON. Judges' requests read them without waiting for an
// update, so a change to their shapes needs a migration that empties `task_scores`.

/** Topic `stage` counts the items that a live run gives. `whole`: no depth leaves the item out. */
export type StageKey = [
  bestRank: number,
  whole: boolean,
  live: boolean,
  state: BaseVerdict['state'],
  labels: number,
  second?: SecondStage,
];

/** With a model as second judge: it has `settled` the item with one person, or it is `possible` that it will. */
export type SecondStage = 'settled' | 'possible';

/** Topic `queue` counts the items that an adjudicator is shown, and among them those of the other two sorts. */
export type QueueKey = 'shown' | 'disputed' | 'adjudicated';

/** Topic `seats` counts the items that need judges. `specialists` is 0 where the mark makes no difference. */
export type SeatsKey = [labelledBy: string[], specialists: number, seconded?: true];

/** Topic `labels` counts the labelled items, once on each scale. A category is null if the judge gave none there. */
type LabelsKey = [scale: string, type: QuestionType, later: boolean, [judge: string, category: string | null][]];

/**
 * Topic `work` has each judge's figures. `labels` are those on the pool's items, and `done` adds those on the ballots of
 * runs that are gone. `timed` counts the labels whose `milliseconds` are known.
 */
export type WorkKey = [judge: string, figure: 'labels' | 'done' | 'milliseconds' | 'timed'];

/**
 * Topic `second` is about the items that the second judge's model labelled. It counts their first labels, by whether the
 * model gave the same, and the draws of the audit.
 */
export type SecondKey = ['first', agrees: boolean] | ['audit', items: number, differing: number];

// Topic `minute` counts recent labels by the minute, since 1970, at which they were first given.

// Topic `document` counts the items that wait for a document of an external corpus. Its key is the id, and not JSON.

export const keyOf = (key: StageKey | QueueKey | SeatsKey | LabelsKey | WorkKey | SecondKey | number): string =>
  JSON.stringify(key);

/** The judges' labels on an item, by rising id of judge. */
export function labelsOn({ judgments }: PoolItem): (PoolJudgment & { judge: string })[] {
  const labels = judgments.filter((one): one is PoolJudgment & { judge: string } => one.role === 'judge');
  return labels.sort((a, b) => (a.judge < b.judge ? -1 : 1));
}

export function labelsKeysOf(type: ItemType, rules: TaskRules, question: Question, item: PoolItem): string[] {
  if (type.isSetAside?.(item, question, rules)) return [];
  const labels = labelsOn(item);
  const categories = labels.map((label) => type.categoriesOf(item, label));
  const scales = new Set(categories.flatMap((byScale) => [...byScale.keys()]));
  const later = labels.some((label) => label.later);
  return [...scales].map((scale) =>
    keyOf([scale, question.type, later, labels.map(({ judge }, at) => [judge, categories[at]?.get(scale) ?? null])]),
  );
}

/** Items on which the same judges said the same, on one scale. */
export interface LabelPattern extends Labelled {
  key: string;
  type: QuestionType;
  /** Only later runs gave them. */
  later: boolean;
  /** All who labelled them, on this scale or not. */
  judges: string[];
  count: number;
}

export function patternsIn(totals: readonly Count[]): LabelPattern[] {
  return totals
    .filter(({ topic }) => topic === 'labels')
    .map(({ key, count }) => {
      const [unit, type, later, given] = JSON.parse(key) as LabelsKey;
      const labels = new Map(given.filter((label): label is [string, string] => label[1] !== null));
      return { key, unit, type, later, judges: given.map(([judge]) => judge), labels, count };
    });
}

/** Items that stand at the same point. */
export interface Stage {
  bestRank: number;
  whole: boolean;
  live: boolean;
  state: BaseVerdict['state'];
  labels: number;
  second?: SecondStage;
  count: number;
}

export function stagesIn(totals: readonly Count[]): Stage[] {
  return totals
    .filter(({ topic }) => topic === 'stage')
    .map(({ key, count }) => {
      const [bestRank, whole, live, state, labels, second] = JSON.parse(key) as StageKey;
      return { bestRank, whole, live, state, labels, second, count };
    });
}

export function seatsIn(totals: readonly Count[]): { labels: number; specialists: number; count: number }[] {
  return totals
    .filter(({ topic }) => topic === 'seats')
    .flatMap(({ key, count }) => {
      const [labelledBy, specialists, seconded] = JSON.parse(key) as SeatsKey;
      return seconded ? [] : { labels: labelledBy.length, specialists, count };
    });
}

/** Gives any judge's figure. */
export function workIn(counts: readonly Count[]): (...key: WorkKey) => number {
  const figures = new Map<string, number>();
  for (const { topic, key, count } of counts) if (topic === 'work') figures.set(key, (figures.get(key) ?? 0) + count);
  return (...key) => figures.get(keyOf(key)) ?? 0;
}
