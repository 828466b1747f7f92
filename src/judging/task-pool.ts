import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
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
type JudgmentRow = Omit<StoredJudgment, 'item'> & { itemId: string };

const JUDGMENT = `item_id AS "itemId", judge_id AS judge, role, label, class, comment, referred, imported, later,
  serial::float8`;

async function loadJudged(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
): Promise<Omit<PoolItem, 'verdict' | 'live'>[]> {
  const parameters = [task.id, questions.map((question) => question.id)];
  // Judgments first: items are never deleted once judged, so the second statement finds them all.
  const judgments = await rows<JudgmentRow>(
    manager,
    `SELECT ${JUDGMENT} FROM (
       SELECT DISTINCT ON (j.item_id, j.judge_id, j.role) j.*, i.later
       FROM counted_judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 AND i.question = ANY ($2)
       ORDER BY j.item_id, j.judge_id, j.role, j.sequence DESC, j.serial DESC) AS latest
     WHERE label IS NOT NULL ORDER BY sequence, serial`,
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
  for (const { itemId, ...judgment } of judgments) {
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
  return (await loadJudged(manager, ref, questions)).flatMap((item) => item.judgments);
}

/** Judgments as they stood at some moment, even if they have since been replaced or set aside. */
export async function loadJudgmentsBySerial(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
  serials: readonly number[],
): Promise<StoredJudgment[]> {
  const found = await rows<JudgmentRow & Item>(
    manager,
    `SELECT ${JUDGMENT}, question, unit, document, answer, passage FROM judgments j JOIN items i ON i.id = j.item_id
     WHERE i.task_id = $1 AND i.question = ANY ($2) AND serial IN (SELECT unnest($3::bigint[])) ORDER BY sequence, serial`,
    [taskId, questions, serials],
  );
  return found.map(({ itemId, question, unit, document, answer, passage, ...judgment }) => ({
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
