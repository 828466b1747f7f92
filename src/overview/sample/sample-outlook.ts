import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { sum } from '../../evaluation/collections.js';
import type { Precision } from '../../evaluation/sampling/outlook.js';
import { type OpenItems, openItemsOf } from '../../judging/counts/unsettled.js';
import { headerOf } from '../../outputs/workbook/series.js';
import { rows } from '../../platform/database/sql.js';
import { iso } from '../../platform/http/schemas.js';
import { sampleProgressOf, type SampleProgress } from '../../scores/sampling/samples.store.js';
import { storedScoresOf } from '../../scores/task-scores.store.js';
import type { SampleOutlook } from './sample.dto.js';

const MOST_WAITING = 5;

const NOT_COUNTED: SampleProgress = {
  steps: [],
  precisions: [],
  order: [],
  unsettled: [],
  labelled: 0,
  withoutModel: 0,
};

const HOLDERS = `
  SELECT l.question, l.judge_id AS judge, l.expires_at AS until FROM leases l
  WHERE l.task_id = $1 AND l.question = ANY ($2) AND l.expires_at > now() AND EXISTS (
    SELECT FROM items i JOIN assignments a ON a.item_id = i.id
    WHERE i.task_id = $1 AND i.question = l.question AND i.needs_judges AND a.judge_id = l.judge_id AND NOT a.done)
  ORDER BY l.expires_at`;

interface Judging {
  labelsNeeded: number;
  secondsPerLabel: number | null;
  /** By the judge's id. */
  names: ReadonlyMap<string, string>;
}

async function waitingOf(
  manager: EntityManager,
  { task }: TaskScope,
  { order, unsettled }: SampleProgress,
  open: ReadonlyMap<string, OpenItems>,
  names: Judging['names'],
): Promise<SampleOutlook['waiting']> {
  const ids = unsettled.slice(0, MOST_WAITING);
  const holders = await rows<{ question: string; judge: string; until: Date }>(manager, HOLDERS, [task.id, ids]);
  return ids.map((id) => {
    const items = open.get(id);
    const { awaiting = 0, disputed = 0, lackingDocuments = 0 } = items ?? {};
    const heldBy = holders
      .filter(({ question }) => question === id)
      .map(({ judge, until }) => ({ name: names.get(judge) ?? '', until: iso(until) }));
    return { id, place: order.indexOf(id) + 1, awaiting, disputed, lackingDocuments, needsRuling: !items, heldBy };
  });
}

/** It gives no score and names no run, so that the organizer can stop by precision alone. */
export async function sampleOutlookOf(
  manager: EntityManager,
  scope: TaskScope,
  { labelsNeeded, secondsPerLabel, names }: Judging,
): Promise<Omit<SampleOutlook, 'updating'>> {
  const { task } = scope;
  const progress = (await sampleProgressOf(manager, task.id)) ?? NOT_COUNTED;
  const { steps, precisions, order, unsettled } = progress;
  const summary = (await storedScoresOf(manager, task.id))?.summary;
  const titleOf = (series: Precision, language: 'en' | 'fr'): string =>
    summary ? headerOf(summary, series, language) : series.measure;
  const open = await openItemsOf(manager, task.id);
  const lackingOn = (id: string): number => {
    const { awaiting = 0, labels = 0 } = open.get(id) ?? {};
    return Math.max(0, awaiting * task.rules.judging.judges - labels);
  };
  // The dashboard's total also knows what a model spares as second judge.
  const share = Math.min(1, labelsNeeded / Math.max(1, sum(order, lackingOn)));
  const questions = steps[0] ?? 0;
  const name = task.rules.sample?.model;
  return {
    questions,
    total: order.length,
    settledBeyond: order.length - questions - unsettled.length,
    seed: task.sampleSeed,
    model: name ? { name, labelled: progress.labelled, leftOut: progress.withoutModel > 0 } : null,
    measures: precisions.map((one) => ({
      title: { en: titleOf(one, 'en'), fr: titleOf(one, 'fr') },
      atWorst: one.atWorst,
    })),
    steps: steps.map((size, at) => {
      const labels = Math.round(share * sum(order.slice(0, size), lackingOn));
      const hours = secondsPerLabel === null ? null : (labels * secondsPerLabel) / 3600;
      return { questions: size, labels, hours, margins: precisions.map(({ margins }) => margins[at] ?? null) };
    }),
    waiting: await waitingOf(manager, scope, progress, open, names),
  };
}
