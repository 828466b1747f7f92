import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { Outlook } from '../../evaluation/sampling/outlook.js';
import type { SampleSummary } from '../../evaluation/sampling/summary.js';
import type { Score } from '../../evaluation/scores.js';
import { firstRow, rows } from '../../platform/database/sql.js';

export type Estimate = Pick<Score, 'unit' | 'measure' | 'subset' | 'sampled'>;

export interface StoredEstimates {
  summary: SampleSummary;
  /** By the run's id. */
  runs: Record<string, Estimate[]>;
}

/** It holds no score. */
export interface SampleProgress extends Outlook {
  /** The ids of all the questions, in the order of judging. The sample is the first `steps[0]`. */
  order: string[];
  /** In the same order. */
  unsettled: string[];
  /** Among the runs, the fewest questions on which the model labelled every item. */
  labelled: number;
  withoutModel: number;
}

/** There are no estimates once everything is settled. */
export async function saveSample(
  manager: EntityManager,
  taskId: string,
  estimates: StoredEstimates | null,
  progress: SampleProgress,
): Promise<void> {
  await rows(
    manager,
    `INSERT INTO task_samples VALUES ($1, $2, $3)
     ON CONFLICT (task_id) DO UPDATE SET estimates = excluded.estimates, progress = excluded.progress`,
    [taskId, estimates && JSON.stringify(estimates), JSON.stringify(progress)],
  );
}

export async function storedEstimatesOf(manager: EntityManager, taskId: string): Promise<StoredEstimates | null> {
  const sql = 'SELECT estimates FROM task_samples WHERE task_id = $1';
  return (await firstRow<{ estimates: StoredEstimates | null }>(manager, sql, [taskId]))?.estimates ?? null;
}

/** Whether the judging has ended on a sample that gives estimates. */
export async function isLeftAtEstimates(manager: EntityManager, task: Task): Promise<boolean> {
  const estimates = task.rules.sample && task.judgingEnded ? await storedEstimatesOf(manager, task.id) : null;
  return Object.values(estimates?.runs ?? {}).some((own) => own.length > 0);
}

export function withEstimates<Run extends { id: string; scores: Score[] }>(run: Run, { runs }: StoredEstimates): Run {
  const keyOf = ({ unit, measure, subset }: Estimate): string => `${unit} ${measure} ${subset}`;
  const estimates = new Map(runs[run.id]?.map((estimate) => [keyOf(estimate), estimate]));
  return { ...run, scores: run.scores.map((score) => ({ ...score, ...estimates.get(keyOf(score)) })) };
}

export async function sampleProgressOf(manager: EntityManager, taskId: string): Promise<SampleProgress | null> {
  const sql = 'SELECT progress FROM task_samples WHERE task_id = $1';
  return (await firstRow<{ progress: SampleProgress }>(manager, sql, [taskId]))?.progress ?? null;
}

/** The ids of the sample's questions, in the order of judging. */
export async function sampledQuestionsOf(manager: EntityManager, taskId: string): Promise<string[]> {
  const progress = await sampleProgressOf(manager, taskId);
  return progress?.order.slice(0, progress.steps[0]) ?? [];
}
