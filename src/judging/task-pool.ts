import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment, BaseVerdict } from '../evaluation/judging.js';
import type { Judgment, Question } from '../evaluation/model.js';
import { rows } from '../platform/database/sql.js';
import { itemTypeOf } from './item-types.js';

/** It also has the fields of its value. */
export interface PoolJudgment extends BaseJudgment {
  comment: string | null;
  referred: boolean;
  imported: boolean;
  serial: number;
  later: boolean;
}

/** A label, as results read it. */
export type StoredJudgment = Judgment & PoolJudgment;

/** It also has the fields of its content. */
export interface PoolItem extends BaseItem {
  id: string;
  /** Null when no live run gives it. Never shown to a judge or an adjudicator. */
  bestRank: number | null;
  /** A live run gives it. */
  pooled: boolean;
  /** A live run gives it, within the depth that is judged. */
  live: boolean;
  needsJudges: boolean;
  /** Each person's current judgment, oldest first. `judge` is the judge's id. */
  judgments: PoolJudgment[];
  /** It also has the fields of its value. */
  verdict: BaseVerdict & { unplaced?: string | null };
}

interface ItemRow extends Pick<PoolItem, 'id' | 'question' | 'runs' | 'bestRank' | 'needsJudges'> {
  content: object;
}

interface JudgmentRow extends Omit<PoolJudgment, 'item'> {
  itemId: string;
  sequence: string;
  value: object;
}

const JUDGMENT = `item_id AS "itemId", judge_id AS judge, role, value, comment, referred, imported, later,
  serial::float8, sequence`;

/**
 * Each item's latest placement among the judgments of `source`. A later decision on the item, even one that takes a
 * decision back, ends it.
 */
const latestPlacements = (source: string): string => `
  SELECT item, class FROM (
    SELECT DISTINCT ON (p.item_id) p.item_id AS item, p.class, j.serial
    FROM class_placements p JOIN items i ON i.id = p.item_id JOIN ${source} j ON j.id = p.judgment_id
    WHERE i.task_id = $1 AND i.question = ANY ($2) ORDER BY p.item_id, j.serial DESC) AS latest
  WHERE NOT EXISTS (SELECT FROM ${source} j WHERE item_id = item AND role = 'adjudicator' AND j.serial > latest.serial)`;

/** By item. An item keeps its placement while it is back with the judges, and has no judgment to carry it. */
export async function loadPlacements(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
): Promise<Map<string, string | null>> {
  const parameters = [task.id, questions.map((question) => question.id)];
  const sql = latestPlacements('counted_judgments');
  const found = await rows<{ item: string; class: string | null }>(manager, sql, parameters);
  return new Map(found.map((placement) => [placement.item, placement.class]));
}

/** Judgments, with the placement of each one's item. One statement reads both, so that they are of one moment. */
const withPlacements = (judgments: string, source: string): string => `
  SELECT judged.*, placed.class AS "placedIn"
  FROM (${judgments}) AS judged LEFT JOIN (${latestPlacements(source)}) AS placed ON placed.item = judged."itemId"
  ORDER BY judged.sequence, judged.serial`;

const CURRENT_JUDGMENTS = withPlacements(
  `SELECT ${JUDGMENT} FROM (
     SELECT DISTINCT ON (j.item_id, j.judge_id, j.role) j.*, i.later
     FROM counted_judgments j JOIN items i ON i.id = j.item_id
     WHERE i.task_id = $1 AND i.question = ANY ($2)
     ORDER BY j.item_id, j.judge_id, j.role, j.sequence DESC, j.serial DESC) AS latest
   WHERE value IS NOT NULL`,
  'counted_judgments',
);

/** The order of a question's items. It comes from their content and their digest, and from no run or rank. */
export const ITEM_ORDER = `i.content ->> 'document', i.content ->> 'unit', lower(i.content ->> 'answer'),
  i.content ->> 'passage', i.key_hash`;

/** An item about a run that was since replaced, withdrawn or disqualified is left out. */
const ITEMS = `
  SELECT id, question, runs::text[], content, needs_judges AS "needsJudges",
    (SELECT min(rank) FROM pool_entries WHERE item_id = i.id) AS "bestRank"
  FROM items i WHERE task_id = $1 AND question = ANY ($2) AND (runs IS NULL
    OR runs <@ ARRAY(SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted' AND standing <> 'disqualified'))
  ORDER BY question, ${ITEM_ORDER}`;

async function loadJudgedItems(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
): Promise<Omit<PoolItem, 'verdict' | 'live'>[]> {
  const parameters = [task.id, questions.map((question) => question.id)];
  // Judgments first: items are never deleted once judged, so the second statement finds them all.
  const judgments = await rows<JudgmentRow>(manager, CURRENT_JUDGMENTS, parameters);
  const items = new Map<string, { item: Omit<ItemRow, 'content'>; judgments: PoolJudgment[] }>();
  for (const { content, ...row } of await rows<ItemRow>(manager, ITEMS, parameters)) {
    items.set(row.id, { item: { ...row, ...content }, judgments: [] });
  }
  for (const { itemId, sequence, value, ...judgment } of judgments) {
    const entry = items.get(itemId);
    entry?.judgments.push({ ...judgment, ...value, item: entry.item });
  }
  return [...items.values()].map(({ item, judgments: own }) => ({
    ...item,
    pooled: item.bestRank !== null,
    judgments: own,
  }));
}

/** What counts on these questions, as the task's scorer and its file of judgments take it. */
export async function loadJudgments(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<{ judgments: PoolJudgment[]; planned: BaseItem[] }> {
  const items = await loadJudgedItems(manager, ref, questions);
  return {
    judgments: items.flatMap((item) => item.judgments),
    planned: items.filter(({ runs, pooled }) => runs && pooled),
  };
}

/** Those that had arrived by the last of the serials in $3, less those that had already been set aside. */
const JUDGMENTS_THEN = `(
  SELECT * FROM judgments WHERE serial <= (SELECT max(one) FROM unnest($3::bigint[]) AS one)
    AND (serial = ANY ($3) OR id NOT IN (SELECT judgment_id FROM judgments_set_aside)))`;

/** Judgments as they stood at some moment, even if they have since been replaced or set aside. */
export async function loadJudgmentsBySerial(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
  serials: readonly number[],
): Promise<StoredJudgment[]> {
  const found = await rows<JudgmentRow & { question: string; content: object }>(
    manager,
    withPlacements(
      `SELECT ${JUDGMENT}, question, content FROM judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 AND i.question = ANY ($2) AND serial IN (SELECT unnest($3::bigint[]))`,
      JUDGMENTS_THEN,
    ),
    [taskId, questions, serials],
  );
  return found.map(
    ({ itemId, sequence, question, content, value, ...judgment }) =>
      ({ ...judgment, ...value, item: { question, ...content } }) as StoredJudgment,
  );
}

/** The items of some questions with their verdicts. */
export async function loadPool(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<PoolItem[]> {
  const items = await loadJudgedItems(manager, ref, questions);
  if (items.length === 0) return [];
  const judgments = items.flatMap((item) => item.judgments);
  const verdicts = itemTypeOf(ref.task).verdicts(setupOf(ref), questions, judgments);
  const isLive = withinDepth(questions, ref.task.judgingDepth);
  return items.map((item) => ({ ...item, live: isLive(item), verdict: verdicts.of(item) }));
}

/** Lists are always judged whole: their score is a sum over all their ranks. */
export function withinDepth(
  questions: readonly Question[],
  depth: number | null,
): (item: Pick<PoolItem, 'question' | 'bestRank'>) => boolean {
  const lists = new Set(questions.filter(({ type }) => type === 'list').map(({ id }) => id));
  return ({ question, bestRank }) => bestRank !== null && (depth === null || bestRank <= depth || lists.has(question));
}
