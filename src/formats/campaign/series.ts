import { isSameValue, valueAt, withFields } from '../../evaluation/field-changes.js';
import { CAMPAIGN_PROBLEMS } from '../messages/campaign.js';
import type { Finding } from '../messages/catalog.js';
import type { WrittenTask } from './schema.js';
import type { TaskFile } from './task.js';
import type { KeyPath } from './yaml-file.js';

/** What the tasks of a series have in common. Each keeps its own questions, dates, quota, judging and leaderboard. */
const SHARED_KEYS = [
  ['kind'],
  ['settings'],
  ['corpus'],
  ['external_corpus'],
  ['licence'],
  ['units'],
  ['max_answers'],
  ['max_passage'],
  ['passage_check'],
  ['credit'],
  ['measure'],
  ['external', 'measures'],
  ['external', 'scorer'],
];

const sharedKeysIn = (task: object): string[][] => SHARED_KEYS.filter((path) => valueAt(task, path) !== null);

/** A task takes the shared keys from the first task of its series, and may only repeat them. */
export function withSeries(
  task: WrittenTask,
  all: readonly WrittenTask[],
  report: (finding: Finding, path: KeyPath) => void,
): WrittenTask {
  const first = all.find(({ series }) => series !== undefined && series === task.series);
  if (!first || first === task) return task;
  for (const path of sharedKeysIn(task)) {
    if (isSameValue(valueAt(task, path), valueAt(first, path))) continue;
    report(CAMPAIGN_PROBLEMS['differs-from-series'](path.join('.'), first.id), path);
  }
  const shared = sharedKeysIn(first).map((path) => ({ path, value: valueAt(first, path) }));
  return withFields(task, shared);
}

/** The inverse of `withSeries`: a shared key is written once, so that it is edited once. */
export function withoutShared(written: object, task: TaskFile, all: readonly TaskFile[]): object {
  const { series } = task.rules;
  if (series === undefined || all.find(({ rules }) => rules.series === series) === task) return written;
  const blanks = sharedKeysIn(written).map((path) => ({ path, value: undefined }));
  return withFields(written, blanks);
}
