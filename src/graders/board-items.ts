import type { EntityManager } from 'typeorm';
import { setupOf, type Task, type TaskRef } from '../campaigns/task.entity.js';
import { standingsOnBoard } from '../evaluation/leaderboard.js';
import type { Question } from '../evaluation/model.js';
import type { RunStanding } from '../evaluation/ranking.js';
import type { TaskSetup } from '../evaluation/rules.js';
import { isPrivate } from '../evaluation/split.js';
import { type GivenItem, itemsOfRuns } from '../grading/run-items.js';
import { hashOfItem, itemTypeOf } from '../judging/item-types.js';
import { rows } from '../platform/database/sql.js';
import { questionsOf } from '../questions/questions.store.js';
import { responsesOfRun } from '../runs/runs.service.js';
import { labelledHashes } from './board-labels.store.js';

export interface GradedRun {
  id: string;
  name: string;
  teamId: string;
  team: string;
  standing: RunStanding;
  receivedAt: Date;
  responses: number;
}

/** Oldest first, with the baselines. */
export function runsOnBoard(manager: EntityManager, { id, rules }: Task): Promise<GradedRun[]> {
  return rows(
    manager,
    `SELECT r.id, r.name, team_id AS "teamId", t.name AS team, standing, received_at AS "receivedAt",
       response_count AS responses
     FROM runs r JOIN teams t ON t.id = team_id
     WHERE task_id = $1 AND status = 'accepted' AND standing = ANY ($2) ORDER BY received_at, r.name, t.name`,
    [id, [...standingsOnBoard(rules), 'baseline']],
  );
}

/** A private question is never sent for a board. */
export async function publicQuestionsOf(manager: EntityManager, task: Task): Promise<Question[]> {
  return (await questionsOf(manager, task)).filter((question) => question.withdrawn === null && !isPrivate(question));
}

/** The model stands where people would, after any key. No external measure is on such a board. */
export function boardSetupOf(ref: TaskRef): TaskSetup {
  const setup = setupOf(ref);
  const { external, judging, ...rules } = setup.rules;
  return { ...setup, rules: { ...rules, judging: { ...judging, ...(judging.key && { key: 'first' }) } } };
}

/** The items of one run that neither the key nor the model has settled. The id of each is its hash. */
export async function unlabelledOfRun(
  manager: EntityManager,
  ref: TaskRef,
  version: { model: string; prompt: string },
  questions: readonly Question[],
  run: Pick<GradedRun, 'id'>,
): Promise<GivenItem[]> {
  const type = itemTypeOf(ref.task);
  const setup = boardSetupOf(ref);
  const runs = [{ id: run.id, responses: await responsesOfRun(manager, run) }];
  const byKey = type.verdicts(setup, questions, []);
  const items = itemsOfRuns(type, { setup, questions, runs })
    .filter(({ item }) => byKey.of(item).label === null)
    .map((one) => ({ ...one, id: hashOfItem(type, one.item, one.context.question) }));
  const keys = items.map(({ id, item }) => ({ question: item.question, hash: id }));
  const labelled = await labelledHashes(manager, ref.task.id, version, keys);
  return items.filter(({ id }) => !labelled.has(id));
}
