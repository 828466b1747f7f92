import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { groupBy } from '../evaluation/collections.js';
import type { JudgedQuestion, JudgedTask } from '../evaluation/judged-task.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import type { RunInput } from '../evaluation/scores.js';
import { judgmentsIn, loadPool, type PoolItem, type PoolJudgment } from '../judging/task-pool.js';
import { kindOf } from '../kinds/index.js';
import { rows } from '../platform/database/sql.js';
import { RESPONSE_COLUMNS } from '../runs/runs.service.js';
import type { Serials } from './judged-questions.store.js';
import type { ScoredRun } from './run-scores.store.js';

export interface JudgedBatch {
  task: JudgedTask;
  items: PoolItem[];
  judgments: PoolJudgment[];
}

type RunToJudge = Pick<ScoredRun, 'id' | 'standing'>;

export async function withResponses(
  manager: EntityManager,
  runs: readonly RunToJudge[],
  questions: readonly Question[],
): Promise<RunInput[]> {
  const given = await rows<RunResponse & { run: string }>(
    manager,
    `SELECT run_id AS run, ${RESPONSE_COLUMNS} FROM responses WHERE run_id = ANY ($1) AND question = ANY ($2)`,
    [runs.map(({ id }) => id), questions.map(({ id }) => id)],
  );
  const byRun = groupBy(given, ({ run }) => run);
  return runs.map(({ id, standing }) => ({
    id,
    later: standing === 'later',
    disqualified: standing === 'disqualified',
    responses: (byRun.get(id) ?? []).map(({ run, extras, ...response }) =>
      extras ? { ...response, extras } : response,
    ),
  }));
}

/**
 * Judges some questions from the responses and the judgments. With `before`, the runs are new ones, and the questions
 * were judged so with the others.
 */
export async function judgeQuestions(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
  runs: readonly RunToJudge[],
  before?: readonly JudgedQuestion[],
): Promise<JudgedBatch> {
  const kind = kindOf(ref.task.kind);
  const ofRuns = before && runs.map(({ id }) => id);
  const items = kind.itemType ? await loadPool(manager, ref, questions, { ofRuns }) : [];
  const { judgments, planned } = judgmentsIn(items);
  const input = { setup: setupOf(ref), questions, judgments, planned, before };
  const task = kind.judge({ ...input, runs: await withResponses(manager, runs, questions) });
  return { task, items, judgments };
}

/** Each question with the serials of its judgments. */
export function withSerials({ task, judgments }: JudgedBatch): { judged: JudgedQuestion; serials: Serials }[] {
  const byQuestion = groupBy(judgments, ({ item }) => item.question);
  return task.questions.map((judged) => {
    const own = byQuestion.get(judged.question.id) ?? [];
    const serialsOf = (later: boolean): number[] => own.filter((one) => one.later === later).map((one) => one.serial);
    const seconded = own.filter((one) => one.seconded).map((one) => one.serial);
    const serials = { official: serialsOf(false), later: serialsOf(true), ...(seconded.length > 0 && { seconded }) };
    return { judged, serials };
  });
}
