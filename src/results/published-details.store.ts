import type { EntityManager } from 'typeorm';
import { groupBy } from '../evaluation/collections.js';
import type { JudgedResponse } from '../evaluation/judged-task.js';
import type { QuestionScore } from '../evaluation/scores.js';
import { loadJudgmentsBySerial, type PoolJudgment } from '../judging/task-pool.js';
import { oneRow, rows } from '../platform/database/sql.js';
import type { Analysis, Detail, DetailLevel, RunContent, ScoredTask } from './task-results.js';

/** One task in one publication. */
export interface Edition {
  taskId: string;
  number: number;
}

/** By question. Judgments never change, so a publication keeps only the serials of those that counted. */
type Serials = Record<string, { official: number[]; later: number[] }>;

const OF_EDITION = 'FROM published_details WHERE task_id = $1 AND number = $2';

export async function freezeDetail(
  manager: EntityManager,
  { taskId, number }: Edition,
  { setup, questions, runs, current }: ScoredTask,
  analysis: Analysis,
): Promise<void> {
  const serials: Serials = Object.fromEntries(
    [...current.judgments].map(([question, judgments]) => {
      const of = (later: boolean): number[] => judgments.filter((one) => one.later === later).map((one) => one.serial);
      return [question, { official: of(false), later: of(true) }];
    }),
  );
  const parts = [setup, questions, serials, analysis].map((one) => JSON.stringify(one));
  await rows(manager, 'INSERT INTO published_details VALUES ($1, $2, $3, $4, $5, $6)', [taskId, number, ...parts]);
  for (const [id, { byQuestion, judged }] of runs) {
    // An item is a part of its response, and would double the size.
    const responses = JSON.stringify([...judged.byQuestion.values()].flat(), (key, value: unknown) =>
      key === 'item' ? null : value,
    );
    await rows(manager, 'INSERT INTO published_runs VALUES ($1, $2, $3, $4, $5, $6)', [
      taskId,
      number,
      id,
      judged.later ?? false,
      JSON.stringify(byQuestion),
      responses,
    ]);
  }
}

export async function publishedAnalysis(manager: EntityManager, { taskId, number }: Edition): Promise<Analysis> {
  return (await oneRow<{ analysis: Analysis }>(manager, `SELECT analysis ${OF_EDITION}`, [taskId, number])).analysis;
}

async function publishedJudgments(
  manager: EntityManager,
  { taskId, number }: Edition,
  question: string | undefined,
): Promise<Map<string, PoolJudgment[]>> {
  const kept = await rows<{ question: string; serials: Serials[string] }>(
    manager,
    `SELECT key AS question, value AS serials FROM jsonb_each((SELECT judgments ${OF_EDITION}))
     WHERE $3::text IS NULL OR key = $3`,
    [taskId, number, question ?? null],
  );
  const later = new Set(kept.flatMap(({ serials }) => serials.later));
  const all = [...kept.flatMap(({ serials }) => serials.official), ...later];
  const questions = kept.map((one) => one.question);
  const judgments = await loadJudgmentsBySerial(manager, taskId, questions, all);
  return groupBy(
    judgments.map((one) => ({ ...one, later: later.has(one.serial) })),
    ({ item }) => item.question,
  );
}

export async function publishedDetail(
  manager: EntityManager,
  edition: Edition,
  runIds: string[],
  level: DetailLevel,
): Promise<Detail> {
  const key = [edition.taskId, edition.number];
  const { setup, questions } = await oneRow<Pick<Detail, 'setup' | 'questions'>>(
    manager,
    `SELECT setup, CASE WHEN $3 THEN questions ELSE '[]' END AS questions ${OF_EDITION}`,
    [...key, runIds.length > 0],
  );
  const runs = await rows<{ id: string; later: boolean; byQuestion: QuestionScore[]; responses: JudgedResponse[] }>(
    manager,
    `SELECT run_id AS id, later, by_question AS "byQuestion", CASE WHEN $4 THEN responses ELSE '[]' END AS responses
     FROM published_runs WHERE task_id = $1 AND number = $2 AND run_id = ANY ($3)`,
    [...key, runIds, level === 'responses'],
  );
  const contents = runs.map(({ id, later, byQuestion, responses }): [string, RunContent] => [
    id,
    { byQuestion, judged: { id, later, byQuestion: groupBy(responses, ({ response }) => response.question) } },
  ]);
  const judgments: Detail['judgments'] = (question) => publishedJudgments(manager, edition, question);
  return { setup, questions, runs: new Map(contents), judgments };
}
