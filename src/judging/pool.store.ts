import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import { setupOf, type Task, type TaskRef } from '../campaigns/task.entity.js';
import type { TaskChange } from '../campaigns/tasks.service.js';
import { groupBy } from '../evaluation/collections.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import { fieldsIn } from '../kinds/item-type.js';
import { inBatches, lock, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';
import { questionsOf } from '../questions/questions.store.js';
import { type LiveRunsChange, RESPONSE_COLUMNS } from '../runs/runs.service.js';
import { citationsOf } from './documents/citations.js';
import { hashOfItem, itemTypeOf, typesJudgedWhole } from './item-types.js';
import { BEST_RANK, isWithinDepth, poolInParts, type PoolItem, type PoolOptions } from './task-pool.js';

// Turns responses into items, and keeps track of those that need judges.

const ITEMS_A_BATCH = 2000;

export function needsJudges({ live, lackedDocument, verdict: { source } }: PoolItem): boolean {
  if (lackedDocument !== null) return false;
  return live && source !== 'adjudicator' && source !== 'given' && source !== 'loose' && source !== 'key';
}

/** The id of the document that keeps an item from its judges. One that has its labels waits for nothing. */
export function awaitedDocument({ live, lackedDocument, verdict }: PoolItem): string | null {
  return live && verdict.state === 'awaiting' ? lackedDocument : null;
}

/** Whether a judge's label, or its withdrawal, can change which items need judges. */
export function labelsAlterPool({ rules: { judging } }: Task): boolean {
  return judging.matching === 'loose' || judging.key === 'first';
}

/** Whether each of the task's runs brings its own items. */
export function poolsResponses({ kind, rules }: Pick<Task, 'kind' | 'rules'>): boolean {
  const { itemType } = kindOf(kind);
  return itemType?.itemsOf !== undefined && itemType.isAsked(rules);
}

export function lockPool(manager: EntityManager, task: Task): Promise<void> {
  return lock(manager, `pool ${task.id}`);
}

/** Those that some items are of. */
async function questionsOfItems(
  manager: EntityManager,
  task: Task,
  items: readonly BaseItem[],
): Promise<Map<string, Question>> {
  const questions = await questionsOf(manager, task, [...new Set(items.map(({ question }) => question))]);
  return new Map(questions.map((question) => [question.id, question]));
}

/** Creates the items that are new, and returns the id of each one given. A new item needs judges if it is `wanted`. */
export async function storeItems(
  manager: EntityManager,
  { task }: TaskRef,
  items: readonly BaseItem[],
  { wanted = new Set<BaseItem>(), later = false } = {},
): Promise<string[]> {
  await lockPool(manager, task);
  const ids: string[] = [];
  for (let start = 0; start < items.length; start += ITEMS_A_BATCH) {
    const batch = items.slice(start, start + ITEMS_A_BATCH);
    const type = itemTypeOf(task);
    const questions = await questionsOfItems(manager, task, batch);
    const keys = batch.map((item) => ({ item, hash: hashOfItem(type, item, found(questions.get(item.question))) }));
    const distinct = [...groupBy(keys, ({ hash }) => hash).values()].flatMap((equal) => equal.slice(0, 1));
    const known = await inBatches<{ id: string | null; hash: string }>(
      manager,
      `SELECT hash, (SELECT id FROM items WHERE task_id = $2 AND question = given.question AND key_hash = hash)
       FROM json_to_recordset($1) AS given (question text, hash text)`,
      distinct.map(({ item, hash }) => ({ question: item.question, hash })),
      [task.id],
    );
    const idsByHash = new Map(known.map(({ hash, id }) => [hash, id]));
    const fresh = distinct.filter(({ hash }) => idsByHash.get(hash) === null);
    const added = await inBatches<{ id: string; hash: string }>(
      manager,
      `INSERT INTO items (task_id, question, key_hash, runs, content, needs_judges, later)
       SELECT $2, *, $3
       FROM json_to_recordset($1) AS i (question text, hash text, runs uuid[], content jsonb, wanted boolean)
       RETURNING id, key_hash AS hash`,
      fresh.map(({ item, hash }) => ({
        question: item.question,
        hash,
        runs: item.runs,
        content: fieldsIn(type.form.content, item),
        wanted: wanted.has(item),
      })),
      [task.id, later],
    );
    for (const { hash, id } of added) idsByHash.set(hash, id);
    ids.push(...keys.map(({ hash }) => idsByHash.get(hash) as string));
  }
  return ids;
}

/** `i` is an item of task $1, which is judged to depth $2, except on questions of the types $3. */
const IS_LIVE = `coalesce(${BEST_RANK} <= CASE
  WHEN $2::integer IS NULL OR (SELECT type FROM questions WHERE task_id = $1 AND id = i.question) = ANY ($3)
  THEN 2147483647 ELSE $2 END, false)`;

const depthParameters = (task: Task): unknown[] => [task.id, task.judgingDepth, typesJudgedWhole(task)];

async function liveAmong(manager: EntityManager, task: Task, ids: readonly string[]): Promise<Set<string>> {
  const sql = `SELECT id FROM items i WHERE id = ANY (ARRAY(SELECT unnest($4::uuid[]))) AND ${IS_LIVE}`;
  const live = await rows<{ id: string }>(manager, sql, [...depthParameters(task), ids]);
  return new Set(live.map(({ id }) => id));
}

async function setNeed(manager: EntityManager, ids: readonly string[], need: boolean): Promise<void> {
  if (ids.length === 0) return;
  const sql = 'UPDATE items SET needs_judges = $2 WHERE id = ANY ($1) AND needs_judges <> $2 AND NOT lacks_document';
  await rows(manager, sql, [ids, need]);
}

/** Where the corpus is external: keeps from the judges those of these items that lack their document, and frees the others. */
export async function followDocuments(manager: EntityManager, ref: TaskRef, ids: readonly string[]): Promise<void> {
  if (ref.task.externalCorpus === null) return;
  await lockPool(manager, ref.task);
  const freed = new Set<string>();
  for (let start = 0; start < ids.length; start += ITEMS_A_BATCH) {
    const stored = await rows<BaseItem & { id: string; content: object; lacked: boolean }>(
      manager,
      'SELECT id, question, runs::text[], content, lacks_document AS lacked FROM items WHERE id = ANY ($1)',
      [ids.slice(start, start + ITEMS_A_BATCH)],
    );
    const items = stored.map(({ id, question, runs, content }) => ({ id, question, runs, ...content }));
    const citations = await citationsOf(manager, ref, items);
    await inBatches(
      manager,
      `UPDATE items i SET cited_document = document, lacks_document = lacks, needs_judges = needs_judges AND NOT lacks
       FROM json_to_recordset($1) AS given (id uuid, document text, lacks boolean)
       WHERE i.id = given.id AND (cited_document IS NULL OR lacks_document <> lacks)`,
      citations,
    );
    const lacking = new Set(citations.filter(({ lacks }) => lacks).map(({ id }) => id));
    for (const { id, question, lacked } of stored) if (lacked && !lacking.has(id)) freed.add(question);
  }
  await refreshPool(manager, ref, [...freed]);
}

/** For a task whose corpus is no longer external. */
export async function forgetCitations(manager: EntityManager, task: Task): Promise<void> {
  const sql = `UPDATE items SET cited_document = NULL, lacks_document = false
    WHERE task_id = $1 AND cited_document IS NOT NULL`;
  await rows(manager, sql, [task.id]);
}

/**
 * Runs `change`, which adds or removes pool entries of the items `ids`. That changes no verdict, so only the items that
 * come into play or leave it are looked at.
 */
async function changeEntries(
  manager: EntityManager,
  ref: TaskRef,
  ids: readonly string[],
  change: () => Promise<void>,
  options: PoolOptions = {},
): Promise<void> {
  if (ids.length === 0) return;
  const { task } = ref;
  const before = await liveAmong(manager, task, ids);
  await change();
  const after = await liveAmong(manager, task, ids);
  const left = [...before].filter((id) => !after.has(id));
  const entered = [...after].filter((id) => !before.has(id));
  await setNeed(manager, left, false);
  await setNeed(manager, entered, true);
  await followDocuments(manager, ref, ids);
  // Only the key or its own judgments can have settled an item, or under loose matching those of its question.
  const judged = await rows<{ question: string }>(
    manager,
    `SELECT DISTINCT question FROM items i WHERE id = ANY ($1) AND CASE
       WHEN $3 THEN true
       WHEN $2 THEN (SELECT true FROM judgments WHERE item_task = i.task_id AND item_question = i.question LIMIT 1)
       ELSE (SELECT true FROM judgments WHERE item_id = i.id LIMIT 1) END`,
    [entered, task.rules.judging.matching === 'loose', task.rules.judging.key === 'first'],
  );
  const questions = judged.map(({ question }) => question);
  await refreshPool(manager, ref, questions, options);
}

/** Makes these the task's items to judge, where its type of item plans them. */
export async function setPlanned(manager: EntityManager, ref: TaskRef, planned: readonly BaseItem[]): Promise<void> {
  const wanted = new Set(await storeItems(manager, ref, planned));
  const pooled = await rows<{ id: string }>(
    manager,
    `SELECT id FROM items i WHERE task_id = $1 AND ${BEST_RANK} IS NOT NULL`,
    [ref.task.id],
  );
  const current = new Set(pooled.map(({ id }) => id));
  const dropped = [...current].filter((id) => !wanted.has(id));
  const added = [...wanted].filter((id) => !current.has(id));
  await changeEntries(manager, ref, [...dropped, ...added], async () => {
    await rows(manager, 'DELETE FROM pool_entries WHERE item_id = ANY ($1)', [dropped]);
    await rows(
      manager,
      `INSERT INTO pool_entries SELECT r.run_id, r.question, r.rank, i.id
       FROM items i, LATERAL (
         SELECT * FROM responses WHERE run_id = ANY (i.runs) AND question = i.question AND rank = 1 OFFSET 0) AS r
       WHERE i.id = ANY ($1)`,
      [added],
    );
  });
}

/** Works out again which items need judges, on the given questions or on all. */
export async function refreshPool(
  manager: EntityManager,
  ref: TaskRef,
  questionIds?: readonly string[],
  options: PoolOptions = {},
): Promise<void> {
  await lockPool(manager, ref.task);
  if (questionIds?.length === 0) return;
  const questions = await questionsOf(manager, ref.task, questionIds);
  for await (const { items } of poolInParts(manager, ref, questions, options)) {
    for (const need of [true, false]) {
      const stale = items.filter((item) => item.needsJudges !== need && needsJudges(item) === need);
      const ids = stale.map(({ id }) => id);
      await setNeed(manager, ids, need);
    }
  }
}

/** Whether a change of a task's settings can alter its items or their verdicts. A title or a date cannot. */
export function altersPool({ campaign, task, before }: TaskChange): boolean {
  return (
    task.kind !== before.kind || !isDeepStrictEqual(setupOf({ campaign, task }), setupOf({ campaign, task: before }))
  );
}

interface Entry {
  run: string;
  question: string;
  rank: number;
  /** The item's. */
  id: string;
}

/** Stores the items of some responses, and returns their pool entries. */
async function entriesOf<Given extends RunResponse>(
  manager: EntityManager,
  ref: TaskRef,
  { responses, later }: { responses: readonly Given[]; later: boolean },
  runOf: (response: Given) => string,
): Promise<Entry[]> {
  const type = itemTypeOf(ref.task);
  const setup = setupOf(ref);
  const questions = await questionsOfItems(manager, ref.task, responses);
  const given = responses.flatMap((response) => {
    const question = questions.get(response.question);
    if (!question) throw new Error(`question ${response.question} was removed during the check`);
    const { rank } = response;
    const live = isWithinDepth(rank, ref.task.judgingDepth, type.typesJudgedWhole.includes(question.type));
    return (type.itemsOf?.(response, question, setup) ?? []).map((item) => ({
      item,
      run: runOf(response),
      rank,
      live,
    }));
  });
  const items = given.map(({ item }) => item);
  const wanted = new Set(given.filter(({ live }) => live).map(({ item }) => item));
  const ids = await storeItems(manager, ref, items, { wanted, later });
  if (!later) await rows(manager, 'UPDATE items SET later = false WHERE id = ANY ($1) AND later', [ids]);
  return given.map(({ item, run, rank }, index) => ({ run, question: item.question, rank, id: ids[index] as string }));
}

async function addEntries(manager: EntityManager, entries: readonly Entry[]): Promise<void> {
  await inBatches(
    manager,
    'INSERT INTO pool_entries SELECT * FROM json_to_recordset($1) AS e (run uuid, question text, rank integer, id uuid)',
    entries,
  );
}

/** Where responses make their own items. A planned pool follows its runs through `renewPlan`. */
export async function followRuns(
  manager: EntityManager,
  { accepted, unpooled, ...ref }: LiveRunsChange,
): Promise<void> {
  if (!poolsResponses(ref.task)) return;
  await lockPool(manager, ref.task);
  const entering = accepted && (!accepted.later || ref.task.judgesLaterRuns) ? accepted : null;
  const entries = entering ? await entriesOf(manager, ref, entering, () => entering.runId) : [];
  const sql = 'SELECT item_id AS id FROM pool_entries WHERE run_id = $1';
  const leaving = unpooled ? await rows<{ id: string }>(manager, sql, [unpooled]) : [];
  const ids = [...new Set([...leaving, ...entries].map(({ id }) => id))];
  const change = async (): Promise<void> => {
    if (unpooled) await rows(manager, 'DELETE FROM pool_entries WHERE run_id = $1', [unpooled]);
    await addEntries(manager, entries);
  };
  await changeEntries(manager, ref, ids, change, { ofRuns: entering ? [entering.runId] : [] });
}

/** Makes the items of the runs' responses to some questions again. Those that are the same keep their entries. */
export async function renewEntries(
  manager: EntityManager,
  ref: TaskRef,
  runs: readonly { id: string; later: boolean }[],
  questionIds: readonly string[],
): Promise<void> {
  await lockPool(manager, ref.task);
  const wanted: Entry[][] = [];
  for (const later of [false, true]) {
    const responses = await rows<RunResponse & { run: string }>(
      manager,
      `SELECT run_id AS run, ${RESPONSE_COLUMNS} FROM responses WHERE run_id = ANY ($1) AND question = ANY ($2)`,
      [runs.filter((run) => run.later === later).map(({ id }) => id), questionIds],
    );
    wanted.push(await entriesOf(manager, ref, { responses, later }, ({ run }) => run));
  }
  const stored = await rows<Entry>(
    manager,
    `SELECT run_id AS run, question, rank, item_id AS id FROM pool_entries
     WHERE run_id = ANY ($1) AND question = ANY ($2)`,
    [runs.map(({ id }) => id), questionIds],
  );
  const keyOf = ({ run, rank, id }: Entry): string => `${run} ${rank} ${id}`;
  const storedKeys = new Set(stored.map(keyOf));
  const wantedKeys = new Set(wanted.flat().map(keyOf));
  const added = wanted.flat().filter((entry) => !storedKeys.has(keyOf(entry)));
  const dropped = stored.filter((entry) => !wantedKeys.has(keyOf(entry)));
  await changeEntries(manager, ref, [...new Set([...added, ...dropped].map(({ id }) => id))], async () => {
    await inBatches(
      manager,
      `DELETE FROM pool_entries e USING json_to_recordset($1) AS gone (run uuid, question text, rank integer, id uuid)
       WHERE (e.run_id, e.question, e.rank, e.item_id) = (gone.run, gone.question, gone.rank, gone.id)`,
      dropped,
    );
    await addEntries(manager, added);
  });
}

/** Takes every run out of the pool. The items stay, with their judgments. */
export async function emptyPool(manager: EntityManager, task: Task): Promise<void> {
  await lockPool(manager, task);
  await rows(manager, 'DELETE FROM pool_entries USING runs WHERE runs.id = run_id AND task_id = $1', [task.id]);
  await rows(manager, 'UPDATE items SET needs_judges = false WHERE task_id = $1 AND needs_judges', [task.id]);
}

/** All of the task's, unless questions are given. */
export async function deleteItems(manager: EntityManager, taskId: string, questionIds?: string[]): Promise<void> {
  const sql = 'DELETE FROM items WHERE task_id = $1 AND ($2::text[] IS NULL OR question = ANY ($2))';
  await rows(manager, sql, [taskId, questionIds ?? null]);
}
