import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import type { Question } from '../../evaluation/model.js';
import { rows } from '../../platform/database/sql.js';
import { countedQuestions } from '../../questions/questions.store.js';
import { itemTypeOf } from '../item-types.js';
import { poolInParts, type PoolItem } from '../task-pool.js';
import type { Sample, SampleQuery } from './adjudication.dto.js';
import { digest, isDecision, isShown, verdictsWithout } from './adjudicator-view.js';

// Checks of verdicts. A check is named by the verdicts that it saw, so it lapses when one of them changes.

/** Each item's place comes from the seed and its own text: a larger sample extends a smaller one. */
export async function sampleVerdicts(
  manager: EntityManager,
  ref: TaskRef,
  { size, seed }: SampleQuery,
): Promise<Sample> {
  const type = itemTypeOf(ref.task);
  const checks = await loadChecks(manager, ref);
  let population = 0;
  let drawn: { item: PoolItem; agreed: string; place: string }[] = [];
  for await (const { questions, items } of poolInParts(manager, ref, await countedQuestions(manager, ref.task))) {
    const byId = new Map(questions.map((question) => [question.id, question]));
    // An overruled item stays in its sample, to be counted.
    const judged = verdictsWithout(ref, questions, items, isDecision);
    const agreedOn = items.filter(isShown).flatMap((item) => {
      const { source, label: agreed } = judged.of(item);
      if ((source !== 'agreement' && source !== 'model') || agreed === null) return [];
      return { item, agreed, place: digest(seed, type.identity(item, byId.get(item.question) as Question)) };
    });
    population += agreedOn.length;
    drawn = [...drawn, ...agreedOn].sort((a, b) => (a.place < b.place ? -1 : 1)).slice(0, size);
  }
  return {
    population,
    items: drawn.map(({ item: { id, question, verdict }, agreed }) => {
      const check = digest('sample', id, agreed);
      const outcome = verdict.label !== agreed ? 'overruled' : checks.has(check) ? 'confirmed' : 'open';
      return { check, id, question, agreed, outcome };
    }),
  };
}

export async function markChecked(
  manager: EntityManager,
  { task }: TaskRef,
  check: string,
  judgeId: string,
): Promise<void> {
  const sql = 'INSERT INTO verdict_checks (task_id, id, judge_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
  await rows(manager, sql, [task.id, check, judgeId]);
}

export async function unmarkChecked(manager: EntityManager, { task }: TaskRef, check: string): Promise<void> {
  await rows(manager, 'DELETE FROM verdict_checks WHERE task_id = $1 AND id = $2', [task.id, check]);
}

/** The names of the checks that were made. */
export async function loadChecks(manager: EntityManager, { task }: TaskRef): Promise<Set<string>> {
  const checks = await rows<{ id: string }>(manager, 'SELECT id FROM verdict_checks WHERE task_id = $1', [task.id]);
  return new Set(checks.map(({ id }) => id));
}
