import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment, BaseVerdict } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import { rows } from '../platform/database/sql.js';
import { inContentOrder, itemTypeOf, typesJudgedWhole } from './item-types.js';
import { COUNTED_AS_SOURCE, LATEST_PLACEMENTS } from './placements.store.js';

/** It also has the fields of its value. */
export interface PoolJudgment extends BaseJudgment {
  comment: string | null;
  referred: boolean;
  imported: boolean;
  serial: number;
  later: boolean;
}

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

/** The rows of `judged`, with the placement of each one's item. One statement reads both, so that they are of one moment. */
const WITH_PLACEMENTS = `
  SELECT judged.*, placed.class AS "placedIn"
  FROM judged LEFT JOIN (${LATEST_PLACEMENTS}) AS placed ON placed.item = judged."itemId"
  ORDER BY judged.sequence, judged.serial`;

const CURRENT_JUDGMENTS = `
  WITH ${COUNTED_AS_SOURCE}, judged AS (
    SELECT ${JUDGMENT} FROM (
      SELECT DISTINCT ON (j.item_id, j.judge_id, j.role) j.*, i.later
      FROM source j JOIN items i ON i.id = j.item_id
      WHERE i.task_id = $1 AND i.question = ANY ($2)
      ORDER BY j.item_id, j.judge_id, j.role, j.sequence DESC, j.serial DESC) AS latest
    WHERE value IS NOT NULL)
  ${WITH_PLACEMENTS}`;

/** An item about a run that was since replaced, withdrawn or disqualified is left out. */
const ITEMS = `
  SELECT id, question, runs::text[], content, needs_judges AS "needsJudges",
    (SELECT min(rank) FROM pool_entries WHERE item_id = i.id) AS "bestRank"
  FROM items i WHERE task_id = $1 AND question = ANY ($2) AND (runs IS NULL
    OR runs <@ ARRAY(SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted' AND standing <> 'disqualified'))
  ORDER BY key_hash`;

async function loadJudgedItems(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
): Promise<Omit<PoolItem, 'verdict' | 'live'>[]> {
  const parameters = [task.id, questions.map((question) => question.id)];
  // Judgments first: items are never deleted once judged, so the second statement finds them all.
  const judgments = await rows<JudgmentRow>(manager, CURRENT_JUDGMENTS, parameters);
  const stored = (await rows<ItemRow>(manager, ITEMS, parameters)).map(({ content, ...row }) => ({
    ...row,
    ...content,
  }));
  if (stored.length === 0) return [];
  const sorted = inContentOrder(itemTypeOf(task), stored);
  const items = new Map(sorted.map((item) => [item.id, { item, judgments: [] as PoolJudgment[] }]));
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

/** The source is what had arrived by the last of the serials in $3, less what had already been set aside. */
const JUDGMENTS_THEN = `
  WITH source AS NOT MATERIALIZED (
    SELECT * FROM judgments WHERE serial <= (SELECT max(one) FROM unnest($3::bigint[]) AS one)
      AND (serial = ANY ($3) OR id NOT IN (SELECT judgment_id FROM judgments_set_aside))),
  judged AS (
    SELECT ${JUDGMENT}, question, content FROM judgments j JOIN items i ON i.id = j.item_id
    WHERE i.task_id = $1 AND i.question = ANY ($2) AND serial IN (SELECT unnest($3::bigint[])))
  ${WITH_PLACEMENTS}`;

/** Judgments as they stood at some moment, even if they have since been replaced or set aside. */
export async function loadJudgmentsBySerial(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
  serials: readonly number[],
): Promise<PoolJudgment[]> {
  const parameters = [taskId, questions, serials];
  const found = await rows<JudgmentRow & { question: string; content: object }>(manager, JUDGMENTS_THEN, parameters);
  return found.map(({ itemId, sequence, question, content, value, ...judgment }) => ({
    ...judgment,
    ...value,
    item: { question, ...content },
  }));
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
  const types = typesJudgedWhole(ref.task);
  const whole = new Set(questions.filter(({ type }) => types.includes(type)).map(({ id }) => id));
  return items.map((item) => ({
    ...item,
    live: isWithinDepth(item.bestRank, ref.task.judgingDepth, whole.has(item.question)),
    verdict: verdicts.of(item),
  }));
}

export function isWithinDepth(bestRank: number | null, depth: number | null, isJudgedWhole: boolean): boolean {
  return bestRank !== null && (depth === null || bestRank <= depth || isJudgedWhole);
}
