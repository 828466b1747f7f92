import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { RunInput } from '../evaluation/scores.js';
import { kindOf } from '../kinds/index.js';
import { rows } from '../platform/database/sql.js';
import { questionsOf } from '../questions/questions.store.js';
import { acceptedRuns, responsesOfRun } from '../runs/runs.service.js';
import { lockPool, setPlanned } from './pool.store.js';

/** An item that a judge has been handed counts as begun, so that no new plan changes it under their eyes. */
const BEGUN = `
  SELECT question, runs::text[] FROM items i
  WHERE task_id = $1 AND (
    EXISTS (SELECT FROM counted_judgments WHERE item_id = i.id AND role <> 'judge' AND value IS NOT NULL)
    OR EXISTS (
      SELECT FROM assignments a WHERE a.item_id = i.id AND (a.done OR i.needs_judges AND (i.question, a.judge_id) IN (
        SELECT question, judge_id FROM leases WHERE task_id = $1 AND expires_at > now()))))
  ORDER BY question, key_hash`;

/** Where a type of item plans its pool from all the runs: brings it in step with the runs, questions and settings. */
export async function renewPlan(manager: EntityManager, ref: TaskRef): Promise<void> {
  const { task } = ref;
  const { itemType } = kindOf(task.kind);
  if (!itemType?.plan) return;
  await lockPool(manager, task);
  let planned: BaseItem[] = [];
  if (itemType.isAsked(task.rules)) {
    const questions = await questionsOf(manager, task);
    const runs = await judgedRuns(manager, ref);
    planned = itemType.plan({ setup: setupOf(ref), questions, runs }, await rows(manager, BEGUN, [task.id]));
  }
  await setPlanned(manager, ref, planned);
}

async function judgedRuns(manager: EntityManager, { task }: TaskRef): Promise<RunInput[]> {
  const judged: RunInput[] = [];
  for (const run of await acceptedRuns(manager, task)) {
    const later = run.standing === 'later';
    if (run.standing === 'disqualified' || (later && !task.judgesLaterRuns)) continue;
    judged.push({
      id: run.id,
      team: run.team.name,
      later,
      baseline: run.standing === 'baseline',
      responses: await responsesOfRun(manager, run),
    });
  }
  return judged;
}
