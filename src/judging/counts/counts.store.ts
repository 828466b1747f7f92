import type { EntityManager } from 'typeorm';
import { inBatches, oneRow, rows } from '../../platform/database/sql.js';

// What is counted of the judging, for each question and in total. These rows are derived, and `recordVerdicts` alone
// changes them. A key is a text, whose shape is given in `keys.ts`.

export type Topic = 'stage' | 'queue' | 'seats' | 'labels' | 'work' | 'minute' | 'document' | 'second';

export interface Count {
  topic: Topic;
  key: string;
  count: number;
}

export interface QuestionCount extends Count {
  question: string;
}

/** Where an item stood when it was last counted. */
export interface ItemStanding {
  question: string;
  item: string;
  standing: string;
}

export function standingsOn(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
): Promise<ItemStanding[]> {
  const sql =
    'SELECT question, item_id AS item, standing FROM item_standings WHERE task_id = $1 AND question = ANY ($2)';
  return rows(manager, sql, [taskId, questions]);
}

/** Those of these items that have been counted. */
export function standingsOf(
  manager: EntityManager,
  taskId: string,
  items: readonly Omit<ItemStanding, 'standing'>[],
): Promise<ItemStanding[]> {
  return inBatches(
    manager,
    `SELECT given.*, known.standing FROM json_to_recordset($1) AS given (question text, item uuid), LATERAL (
       SELECT standing FROM item_standings WHERE (task_id, question, item_id) = ($2, given.question, item) LIMIT 1) AS known`,
    items.map(({ question, item }) => ({ question, item })),
    [taskId],
  );
}

export async function saveStandings(
  manager: EntityManager,
  taskId: string,
  changed: readonly ItemStanding[],
  gone: readonly ItemStanding[],
): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO item_standings SELECT $2, * FROM json_to_recordset($1) AS given (question text, item uuid, standing text)
     ON CONFLICT (task_id, question, item_id) DO UPDATE SET standing = excluded.standing`,
    changed,
    [taskId],
  );
  if (gone.length === 0) return;
  await rows(
    manager,
    'DELETE FROM item_standings WHERE task_id = $1 AND question = ANY ($2) AND item_id::text = ANY ($3)',
    [taskId, [...new Set(gone.map(({ question }) => question))], gone.map(({ item }) => item)],
  );
}

export function countsOn(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
): Promise<QuestionCount[]> {
  const sql = 'SELECT question, topic, key, count FROM question_counts WHERE task_id = $1 AND question = ANY ($2)';
  return rows(manager, sql, [taskId, questions]);
}

/** Adds to the questions' counts and to the task's totals. Stages and documents are only ever read in total. */
export async function addCounts(
  manager: EntityManager,
  taskId: string,
  changes: readonly QuestionCount[],
): Promise<void> {
  await inBatches(
    manager,
    `WITH changes AS (SELECT * FROM json_to_recordset($1) AS given (question text, topic text, key text, count bigint)),
     by_question AS (
       INSERT INTO question_counts AS c (task_id, question, topic, key, count)
       SELECT $2, * FROM changes WHERE topic NOT IN ('stage', 'document')
       ON CONFLICT (task_id, question, topic, digest) DO UPDATE SET count = c.count + excluded.count)
     INSERT INTO task_counts AS c (task_id, topic, key, count)
     SELECT $2, topic, key, sum(count) FROM changes GROUP BY topic, key
     ON CONFLICT (task_id, topic, digest) DO UPDATE SET count = c.count + excluded.count`,
    changes,
    [taskId],
  );
  const lowered = [...new Set(changes.filter(({ count }) => count < 0).map(({ question }) => question))];
  if (lowered.length === 0) return;
  await rows(
    manager,
    `WITH by_question AS (DELETE FROM question_counts WHERE task_id = $1 AND question = ANY ($2) AND count = 0)
     DELETE FROM task_counts WHERE task_id = $1 AND count = 0`,
    [taskId, lowered],
  );
}

/** One statement reads them, so they are of one moment. */
export function totalsOf(manager: EntityManager, taskId: string, topics: readonly Topic[]): Promise<Count[]> {
  return rows(manager, 'SELECT topic, key, count FROM task_counts WHERE task_id = $1 AND topic = ANY ($2)', [
    taskId,
    topics,
  ]);
}

/** The task's totals, less the counts of its questions. Only stages and documents should be left. */
export function totalsBeyondQuestions(manager: EntityManager, taskId: string): Promise<Count[]> {
  return rows(
    manager,
    `SELECT topic, key, sum(count)::float8 AS count FROM (
       SELECT topic, key, count FROM task_counts WHERE task_id = $1
       UNION ALL SELECT topic, key, -count FROM question_counts WHERE task_id = $1) AS both_sides
     GROUP BY topic, key HAVING sum(count) <> 0`,
    [taskId],
  );
}

export function itemsByStanding(
  manager: EntityManager,
  taskId: string,
): Promise<{ standing: string; items: number }[]> {
  const sql = 'SELECT standing, count(*) AS items FROM item_standings WHERE task_id = $1 GROUP BY standing';
  return rows(manager, sql, [taskId]);
}

/** How many different keys the task's totals have. */
export async function countKeys(manager: EntityManager, taskId: string): Promise<number> {
  const sql = `SELECT count(*) AS keys FROM task_counts WHERE task_id = $1 AND topic NOT IN ('minute', 'document')`;
  return (await oneRow<{ keys: number }>(manager, sql, [taskId])).keys;
}

/** How many documents of an external corpus are awaited, and by how many items. */
export function countAwaited(manager: EntityManager, taskId: string): Promise<{ documents: number; items: number }> {
  const sql = `SELECT count(*) AS documents, coalesce(sum(count), 0)::float8 AS items FROM task_counts
    WHERE task_id = $1 AND topic = 'document'`;
  return oneRow(manager, sql, [taskId]);
}

/** Their ids, in order. */
export async function awaitedDocuments(manager: EntityManager, taskId: string): Promise<string[]> {
  const sql = `SELECT key COLLATE "C" AS id FROM task_counts WHERE task_id = $1 AND topic = 'document' ORDER BY 1`;
  return (await rows<{ id: string }>(manager, sql, [taskId])).map(({ id }) => id);
}

/** How many labels judges began in the last seven days, to the minute, and when the first of them was. */
export function recentLabels(manager: EntityManager, taskId: string): Promise<{ labels: number; since: Date | null }> {
  return oneRow(
    manager,
    `SELECT coalesce(sum(count), 0)::float8 AS labels, to_timestamp(min(key::bigint) * 60) AS since FROM task_counts
     WHERE task_id = $1 AND topic = 'minute'
       AND CASE WHEN topic = 'minute' THEN key::bigint END > (SELECT extract(epoch FROM now() - interval '7 days')::bigint / 60)`,
    [taskId],
  );
}

/** The counts of the questions that have some of these keys. */
export function countsWith(
  manager: EntityManager,
  taskId: string,
  topic: Topic,
  keys: readonly string[],
): Promise<QuestionCount[]> {
  return rows(
    manager,
    `SELECT counted.* FROM unnest($3::text[]) AS wanted (key), LATERAL (
       SELECT question, topic, key, count FROM question_counts
       WHERE digest = md5(wanted.key)::uuid AND task_id = $1 AND topic = $2 OFFSET 0) AS counted`,
    [taskId, topic, keys],
  );
}

/**
 * Of the items that have these patterns of labels, in the order of the questions: the questions of those from place
 * `start` to before `end`, each with the place of its first one.
 */
export function questionsAtPlaces(
  manager: EntityManager,
  taskId: string,
  keys: readonly string[],
  { start, end }: { start: number; end: number },
): Promise<{ id: string; place: number }[]> {
  return rows(
    manager,
    `SELECT question AS id, (reached - items)::integer AS place FROM (
       SELECT question, sum(count) AS items, sum(sum(count)) OVER (
         ORDER BY (SELECT position FROM questions WHERE task_id = $1 AND id = question), question) AS reached
       FROM unnest($2::text[]) AS wanted (key), LATERAL (
         SELECT question, count FROM question_counts
         WHERE digest = md5(wanted.key)::uuid AND task_id = $1 AND topic = 'labels' OFFSET 0) AS counted
       GROUP BY question) AS running
     WHERE reached > $3 AND reached - items < $4 ORDER BY reached`,
    [taskId, keys, start, end],
  );
}
