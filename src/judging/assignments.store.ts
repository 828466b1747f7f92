import type { EntityManager } from 'typeorm';
import type { MemberRef } from '../campaigns/people/members.service.js';
import { Task } from '../campaigns/task.entity.js';
import { anyRow, lock, oneRow, rows } from '../platform/database/sql.js';
import type { JudgeStatus } from './judges.service.js';
import { IS_SECONDED, secondParameters } from './second/is-seconded.js';

// Who judges what: leases, assignments and exclusions. `storeJudgeLabels` also marks an assignment as done, in the
// statement that stores its label.

/** `a` is an assignment on item `i`. An unlabelled one holds its slot only while its judge's lease runs. */
export const HOLDS_SLOT = `(a.done OR (i.question, a.judge_id) IN (
  SELECT question, judge_id FROM leases WHERE task_id = $1 AND expires_at > now()))`;

/** The rows of task $1 that are of judge $2 and on question $3. Null stands for any. */
export const OF_JUDGE_OR_QUESTION = `($2::uuid IS NULL OR judge_id = $2)
  AND item_id IN (SELECT id FROM items WHERE task_id = $1 AND ($3::text IS NULL OR question = $3))`;

/** How many of an item's slots may go to judges who are no specialists. */
export function ordinarySlots({ rules: { judging } }: Task): number {
  const reserved = judging.specialistsFor === 'all' ? Math.min(judging.specialists, judging.judges) : 0;
  return judging.judges - reserved;
}

export function seatParameters(task: Task, judge: Pick<JudgeStatus, 'id' | 'specialist'>): unknown[] {
  return [task.id, judge.id, task.rules.judging.judges, ordinarySlots(task), judge.specialist];
}

/** Held by whatever gives or takes away slots. Saving a label locks only its own assignment. */
export function lockSlots(manager: EntityManager, task: Task): Promise<void> {
  return lock(manager, `slots ${task.id}`);
}

/** Frees the unlabelled slots of a question whose judges' leases have run out. */
async function dropLapsedSlots(manager: EntityManager, task: Task, question: string): Promise<void> {
  await rows(
    manager,
    `DELETE FROM assignments WHERE (item_id, judge_id) IN (
       SELECT a.item_id, a.judge_id FROM assignments a JOIN items i ON i.id = a.item_id
       WHERE i.task_id = $1 AND i.question = $2 AND NOT ${HOLDS_SLOT} FOR UPDATE OF a SKIP LOCKED)`,
    [task.id, question],
  );
}

/**
 * Gives the judge every slot that they may fill on a question. Returns whether they have something to label there.
 * Where a model is the second judge, an item's second slot opens only once its first label calls for one. It is always
 * open for the items that the judge has already `labelled`: a person's label counts, and its receipt tells nothing.
 */
export async function takeSlots(
  manager: EntityManager,
  task: Task,
  judgeId: string,
  question: string,
  seconds: number,
  labelled: readonly string[] = [],
): Promise<boolean> {
  await lockSlots(manager, task);
  // Read under the lock, since a change of this mark rearranges the slots.
  const { specialist } = await oneRow<{ specialist: boolean }>(
    manager,
    `SELECT EXISTS (
       SELECT FROM judges j JOIN memberships m USING (campaign_id, user_id) WHERE j.id = $1 AND m.specialist) AS specialist`,
    [judgeId],
  );
  // A new lease must not bring back a second slot that is no longer needed.
  if (task.rules.judging.second !== undefined) await dropLapsedSlots(manager, task, question);
  await rows(
    manager,
    `INSERT INTO leases AS l VALUES ($1, $2, $3, now() + make_interval(secs => $4))
     ON CONFLICT (task_id, question, judge_id) DO UPDATE SET expires_at = greatest(l.expires_at, excluded.expires_at)`,
    [task.id, question, judgeId, seconds],
  );
  await dropLapsedSlots(manager, task, question);
  // A judge who had the item before gets their sequence back, so that a stale request cannot undo an undo.
  await rows(
    manager,
    `INSERT INTO assignments (item_id, judge_id, specialist, slot, sequence)
     SELECT i.id, $2, $5,
       (SELECT min(n) FROM generate_series(1, $3) AS n
        WHERE n NOT IN (SELECT slot FROM assignments WHERE item_id = i.id)),
       (SELECT coalesce(max(sequence), 0) FROM counted_judgments
        WHERE item_id = i.id AND judge_id = $2 AND role = 'judge')
     FROM items i
     WHERE i.task_id = $1 AND i.question = $6 AND i.needs_judges
       AND NOT EXISTS (SELECT FROM excluded_judges WHERE task_id = $1 AND judge_id = $2)
       AND (SELECT count(*) < $3 AND ($5 OR count(*) FILTER (WHERE NOT specialist) < $4)
              AND count(*) FILTER (WHERE judge_id = $2) = 0
              AND ($7::text IS NULL OR count(*) = 0 OR i.id = ANY ($9) OR bool_or(done) AND NOT ${IS_SECONDED})
            FROM assignments WHERE item_id = i.id)`,
    [...seatParameters(task, { id: judgeId, specialist }), question, ...secondParameters(task), labelled],
  );
  return anyRow(
    manager,
    `SELECT FROM assignments a JOIN items i ON i.id = a.item_id
     WHERE i.task_id = $1 AND i.question = $2 AND a.judge_id = $3 AND i.needs_judges AND NOT a.done LIMIT 1`,
    [task.id, question, judgeId],
  );
}

/**
 * Ends a judge's leases, so that their unlabelled items go to whoever asks next. A lease with more than `mostSeconds`
 * left is kept. The rows stay: they record which questions the judge has seen.
 */
export async function endLeases(
  manager: EntityManager,
  task: Task,
  judgeId: string,
  question: string | null = null,
  mostSeconds: number | null = null,
): Promise<void> {
  await rows(
    manager,
    `UPDATE leases SET expires_at = '-infinity' WHERE task_id = $1 AND judge_id = $2 AND ($3::text IS NULL OR question = $3)
       AND ($4::float8 IS NULL OR expires_at <= clock_timestamp() + make_interval(secs => $4))`,
    [task.id, judgeId, question, mostSeconds],
  );
}

const JUDGE = '(SELECT id FROM judges WHERE campaign_id = $1 AND user_id = $2)';

/** The titles of the tasks in which a member has been shown something to judge. */
export async function tasksSeen(manager: EntityManager, { campaign, userId }: MemberRef): Promise<string[]> {
  const tasks = await rows<{ title: string }>(
    manager,
    `SELECT title FROM tasks WHERE id IN (
       SELECT task_id FROM leases WHERE judge_id = ${JUDGE}
       UNION SELECT i.task_id FROM assignments a JOIN items i ON i.id = a.item_id WHERE a.judge_id = ${JUDGE}
       UNION SELECT i.task_id FROM judgments j JOIN items i ON i.id = j.item_id WHERE j.judge_id = ${JUDGE})
     ORDER BY position`,
    [campaign.id, userId],
  );
  return tasks.map(({ title }) => title);
}

export async function endLeasesOfMember(manager: EntityManager, { campaign, userId }: MemberRef): Promise<void> {
  const sql = `UPDATE leases SET expires_at = '-infinity' WHERE judge_id = ${JUDGE}`;
  await rows(manager, sql, [campaign.id, userId]);
}

/** Frees the slots of one judge, or of one question. It waits for the labels that are being saved in them. */
export async function freeSlots(
  manager: EntityManager,
  task: Task,
  judgeId: string | null,
  question: string | null,
): Promise<void> {
  await rows(
    manager,
    `DELETE FROM assignments WHERE (item_id, judge_id) IN (
       SELECT item_id, judge_id FROM assignments WHERE ${OF_JUDGE_OR_QUESTION} ORDER BY item_id FOR UPDATE)`,
    [task.id, judgeId, question],
  );
}

/** A judge's slots become a specialist's, or stop being so, with their mark. Labels and verdicts stay as they are. */
export async function followSpecialistMark(manager: EntityManager, { campaign, userId }: MemberRef): Promise<void> {
  const tasks = await manager.find(Task, { where: { campaignId: campaign.id }, order: { position: 'ASC' } });
  for (const task of tasks) {
    await lockSlots(manager, task);
    const changed = await rows<{ item: string }>(
      manager,
      `UPDATE assignments a SET specialist = m.specialist
       FROM items i, judges j JOIN memberships m USING (campaign_id, user_id)
       WHERE i.id = a.item_id AND i.task_id = $1 AND j.id = a.judge_id AND j.user_id = $2 AND a.specialist <> m.specialist
       RETURNING a.item_id AS item`,
      [task.id, userId],
    );
    // An item may now have too many ordinary judges: those who have not labelled it make room for a specialist.
    await rows(
      manager,
      `DELETE FROM assignments WHERE NOT done AND (item_id, judge_id) IN (
         SELECT item_id, judge_id FROM (
           SELECT item_id, judge_id, row_number() OVER (PARTITION BY item_id ORDER BY done DESC, slot) AS place
           FROM assignments WHERE item_id = ANY ($1) AND NOT specialist) AS ordinary
         WHERE place > $2)`,
      [changed.map(({ item }) => item), ordinarySlots(task)],
    );
  }
}

export async function excludeJudge(manager: EntityManager, task: Task, judgeId: string, reason: string): Promise<void> {
  const sql = 'INSERT INTO excluded_judges VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
  await rows(manager, sql, [task.id, judgeId, reason]);
}

export async function readmitJudge(manager: EntityManager, task: Task, judgeId: string): Promise<void> {
  await rows(manager, 'DELETE FROM excluded_judges WHERE task_id = $1 AND judge_id = $2', [task.id, judgeId]);
}

/** An imported label fills one of its item's slots, so that no judge is asked for it again. */
export async function seatImportedJudges(
  manager: EntityManager,
  task: Task,
  questions: readonly string[],
): Promise<void> {
  await lockSlots(manager, task);
  await rows(
    manager,
    `INSERT INTO assignments (item_id, judge_id, done, imported, specialist, slot)
       SELECT item_id, judge_id, true, true,
         judge_id IN (SELECT j.id FROM judges j JOIN memberships m USING (campaign_id, user_id) WHERE m.specialist),
         row_number() OVER (PARTITION BY item_id ORDER BY judge_id)
           + (SELECT coalesce(max(slot), 0) FROM assignments a WHERE a.item_id = labelled.item_id)
       FROM (SELECT DISTINCT item_id, judge_id FROM counted_judgments
             WHERE item_task = $1 AND item_question = ANY ($2) AND imported AND role = 'judge') AS labelled
       ON CONFLICT (item_id, judge_id) DO UPDATE SET done = true WHERE assignments.sequence = 0`,
    [task.id, questions],
  );
}

/** How many unlabelled items each judge holds. */
export async function countHeld(manager: EntityManager, task: Task): Promise<Map<string, number>> {
  const counts = await rows<{ judge: string; items: number }>(
    manager,
    `SELECT judge_id AS judge, held.items FROM (
       SELECT judge_id, array_agg(question) AS questions FROM leases WHERE task_id = $1 AND expires_at > now() GROUP BY 1
     ) AS leased, LATERAL (
       SELECT count(*)::integer AS items
       FROM assignments a, LATERAL (SELECT * FROM items WHERE id = a.item_id LIMIT 1) AS i
       WHERE a.judge_id = leased.judge_id AND NOT a.done
         AND i.task_id = $1 AND i.needs_judges AND i.question = ANY (questions)) AS held`,
    [task.id],
  );
  return new Map(counts.map(({ judge, items }) => [judge, items]));
}

/** How many specialists have labelled each of these items. */
export async function countSpecialistLabels(
  manager: EntityManager,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const counts = await rows<{ id: string; labels: number }>(
    manager,
    `SELECT id, (SELECT count(*) FROM assignments WHERE item_id = id AND done AND specialist) AS labels
     FROM unnest($1::uuid[]) AS given (id)`,
    [ids],
  );
  return new Map(counts.map(({ id, labels }) => [id, labels]));
}
