import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { groupBy } from '../evaluation/collections.js';
import type { Item, Judgment, Question } from '../evaluation/model.js';
import { deriveVerdicts, type Verdict } from '../evaluation/verdicts.js';
import { rows } from '../platform/database/sql.js';

export interface StoredJudgment extends Judgment {
  comment: string | null;
  referred: boolean;
  imported: boolean;
  serial: number;
  later: boolean;
}

export interface PoolItem extends Item {
  id: string;
  /** Null when no live run gives it. Never shown to a judge or an adjudicator. */
  bestRank: number | null;
  /** A live run gives it, within the depth that is judged. */
  live: boolean;
  needsJudges: boolean;
  /** Each person's current label, oldest first. `judge` is the judge's id. */
  judgments: StoredJudgment[];
  verdict: Verdict;
}

type ItemRow = Omit<PoolItem, 'judgments' | 'verdict' | 'live'>;
type JudgmentRow = Omit<StoredJudgment, 'item'> & { itemId: string; sequence: string };

const JUDGMENT = `item_id AS "itemId", judge_id AS judge, role, label, class, comment, referred, imported, later,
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
  const found = await rows<{ item: string; class: string | null }>(
    manager,
    latestPlacements('counted_judgments'),
    parameters,
  );
  return new Map(found.map((placement) => [placement.item, placement.class]));
}

/** Judgments, with the placement of each one's item. One statement reads both, so that they are of one moment. */
const withPlacements = (judgments: string, source: string): string => `
  SELECT judged.*, placed.class AS "placedIn"
  FROM (${judgments}) AS judged LEFT JOIN (${latestPlacements(source)}) AS placed ON placed.item = judged."itemId"
  ORDER BY judged.sequence, judged.serial`;

async function loadJudged(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
): Promise<Omit<PoolItem, 'verdict' | 'live'>[]> {
  const parameters = [task.id, questions.map((question) => question.id)];
  // Judgments first: items are never deleted once judged, so the second statement finds them all.
  const judgments = await rows<JudgmentRow>(
    manager,
    withPlacements(
      `SELECT ${JUDGMENT} FROM (
       SELECT DISTINCT ON (j.item_id, j.judge_id, j.role) j.*, i.later
       FROM counted_judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 AND i.question = ANY ($2)
       ORDER BY j.item_id, j.judge_id, j.role, j.sequence DESC, j.serial DESC) AS latest
     WHERE label IS NOT NULL`,
      'counted_judgments',
    ),
    parameters,
  );
  const itemRows = await rows<ItemRow>(
    manager,
    `SELECT id, question, unit, document, answer, passage, needs_judges AS "needsJudges",
       (SELECT min(rank) FROM pool_entries WHERE item_id = i.id) AS "bestRank"
     FROM items i WHERE task_id = $1 AND question = ANY ($2) AND runs IS NULL
     ORDER BY question, document, unit, lower(answer), passage, key_hash`,
    parameters,
  );
  const items = new Map(itemRows.map((row) => [row.id, { row, judgments: [] as StoredJudgment[] }]));
  for (const { itemId, sequence, ...judgment } of judgments) {
    const entry = items.get(itemId);
    entry?.judgments.push({ ...judgment, item: entry.row });
  }
  return [...items.values()].map((entry) => ({ ...entry.row, judgments: entry.judgments }));
}

export async function loadJudgments(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<StoredJudgment[]> {
  const judgments = (await loadJudged(manager, ref, questions)).flatMap((item) => item.judgments);
  const lists = new Set(questions.filter(({ type }) => type === 'list').map(({ id }) => id));
  // Files keep no serials, and a list's classes depend on which items were judged first.
  return [...groupBy(judgments, ({ item }) => item.question)].flatMap(([question, own]) =>
    lists.has(question) ? own.toSorted((a, b) => a.serial - b.serial) : own,
  );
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
  const found = await rows<JudgmentRow & Item>(
    manager,
    withPlacements(
      `SELECT ${JUDGMENT}, question, unit, document, answer, passage FROM judgments j JOIN items i ON i.id = j.item_id
     WHERE i.task_id = $1 AND i.question = ANY ($2) AND serial IN (SELECT unnest($3::bigint[]))`,
      JUDGMENTS_THEN,
    ),
    [taskId, questions, serials],
  );
  return found.map(({ itemId, sequence, question, unit, document, answer, passage, ...judgment }) => ({
    ...judgment,
    item: { question, unit, document, answer, passage },
  }));
}

/** The items of some questions with their verdicts, in an order that comes from their text and from no run. */
export async function loadPool(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<PoolItem[]> {
  const items = await loadJudged(manager, ref, questions);
  const judgments = items.flatMap((item) => item.judgments);
  const verdicts = deriveVerdicts(setupOf(ref), questions, judgments);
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
