import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { groupBy } from '../evaluation/collections.js';
import { audit } from '../platform/audit.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { lockSlots, takeSlots } from './assignments.store.js';
import { type JudgeRecord, type Receipts, storeJudgeLabels } from './judgments.store.js';
import { lockPool, refreshPool } from './pool.store.js';

// Labels that arrive while the judging is ended. They wait, and count at its resumption if they still can.

/** One judge's waiting labels on one question, as the copies that would count. */
interface Batch {
  judge: string;
  question: string;
  copies: JudgeRecord[];
}

type LateLabel = Omit<Batch, 'copies'> & { id: string; copy: JudgeRecord };

const WAITING = `late_judgments late, LATERAL (SELECT * FROM judgments WHERE id = late.judgment_id LIMIT 1) AS j
  WHERE late.waiting AND j.item_task = $1`;

/** For a request that found the judging ended. Call it in a transaction. */
export async function keepLateLabels(
  manager: EntityManager,
  scope: TaskScope,
  judgeId: string,
  labels: readonly JudgeRecord[],
): Promise<Receipts> {
  const task = await lockTask(manager, scope.task.id, 'read');
  await lockPool(manager, task);
  const ids = labels.map(({ id }) => id);
  const stored = await rows<{ id: string }>(manager, 'SELECT id FROM judgments WHERE id = ANY ($1)', [ids]);
  const receipts = await storeJudgeLabels(manager, scope.task, judgeId, labels);
  await rows(
    manager,
    `INSERT INTO late_judgments (judgment_id) SELECT id FROM judgments
     WHERE id = ANY ($1) AND id <> ALL ($2) AND surplus
       AND NOT EXISTS (SELECT FROM excluded_judges WHERE task_id = $3 AND judge_id = $4)`,
    [ids, stored.map(({ id }) => id), task.id, judgeId],
  );
  // The judging was resumed while this request was on its way.
  if (!task.judgingEnded) await admitLateLabels(manager, { ...scope, task });
  return receipts;
}

/** Counts the waiting labels whose slots are free. The caller has locked the task, and resumed its judging. */
export async function admitLateLabels(manager: EntityManager, scope: TaskScope): Promise<void> {
  const { task } = scope;
  await lockPool(manager, task);
  await lockSlots(manager, task);
  const waiting = await countLateLabels(manager, task);
  const batches = byJudgeAndQuestion(await takeLateLabels(manager, task));
  if (batches.length === 0) return;

  // Those who still have their slots go first: taking a slot drops the unlabelled ones of judges who are away.
  const unseated: Batch[] = [];
  for (const batch of batches) unseated.push(await storeSeated(manager, task, batch));
  const lost: JudgeRecord[] = [];
  for (const batch of unseated.filter(({ copies }) => copies.length > 0)) {
    // With no lease, what the judge has not labelled stays free for the others.
    const items = batch.copies.map(({ item }) => item);
    await takeSlots(manager, task, batch.judge, batch.question, 0, items);
    const { copies } = await storeSeated(manager, task, batch);
    lost.push(...new Map(copies.map((copy) => [copy.item, copy])).values());
  }
  await refreshPool(manager, scope, [...new Set(batches.map(({ question }) => question))]);
  const counted = waiting - lost.length;
  await audit(manager, scope, 'change', {
    en: `Counted the labels that had arrived after the end of the judging (${counted} of ${waiting})`,
    fr: `A pris en compte les jugements arrivés après la fin du jugement (${counted} sur ${waiting})`,
  });
}

/** How many labels wait. A judge's changes of mind on one item are one label. */
export async function countLateLabels(manager: EntityManager, task: Task): Promise<number> {
  const sql = `SELECT count(DISTINCT (j.item_id, j.judge_id))::integer AS labels FROM ${WAITING}`;
  return (await oneRow<{ labels: number }>(manager, sql, [task.id])).labels;
}

/** Ends the wait of late labels, and returns them in their order of arrival. The caller holds `lockPool`. */
export function takeLateLabels(
  manager: EntityManager,
  task: Task,
  judgeId: string | null = null,
  question: string | null = null,
): Promise<LateLabel[]> {
  return rows(
    manager,
    `WITH chosen AS (
       SELECT j.id, j.serial, j.judge_id AS judge, j.item_question AS question,
         to_jsonb(j) || jsonb_build_object('id', late.copy_id, 'item', j.item_id) AS copy
       FROM ${WAITING} AND ($2::uuid IS NULL OR j.judge_id = $2) AND ($3::text IS NULL OR j.item_question = $3)),
     taken AS (UPDATE late_judgments SET waiting = false WHERE judgment_id IN (SELECT id FROM chosen))
     SELECT * FROM chosen ORDER BY serial`,
    [task.id, judgeId, question],
  );
}

function byJudgeAndQuestion(labels: readonly LateLabel[]): Batch[] {
  return [...groupBy(labels, ({ judge }) => judge)].flatMap(([judge, own]) =>
    [...groupBy(own, ({ question }) => question)].map(([question, batch]) => ({
      judge,
      question,
      copies: batch.map(({ copy }) => copy),
    })),
  );
}

/** Stores the labels on items where the judge has a slot, and returns the others. */
async function storeSeated(manager: EntityManager, task: Task, batch: Batch): Promise<Batch> {
  const { judge, copies } = batch;
  const seats = await rows<{ item: string }>(
    manager,
    'SELECT item_id AS item FROM assignments WHERE judge_id = $1 AND item_id = ANY ($2)',
    [judge, copies.map(({ item }) => item)],
  );
  const seated = new Set(seats.map(({ item }) => item));
  const counted = copies.filter(({ item }) => seated.has(item));
  await storeJudgeLabels(manager, task, judge, counted);
  return { ...batch, copies: copies.filter(({ item }) => !seated.has(item)) };
}
