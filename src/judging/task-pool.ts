import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { groupBy, memoize } from '../evaluation/collections.js';
import { type BaseItem, type BaseJudgment, type BaseVerdict, NO_VERDICT } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import { kindOf } from '../kinds/index.js';
import type { Seconding } from '../kinds/second-judge.js';
import { rows } from '../platform/database/sql.js';
import { inContentOrder, itemTypeOf } from './item-types.js';
import { COUNTED_AS_SOURCE, LATEST_PLACEMENTS } from './placements.store.js';
import { markSeconded } from './second/mark-seconded.js';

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
  /** The id of the document of an external corpus that it cites, while judges have nothing to read for it. */
  lackedDocument: string | null;
  /** Each person's current judgment, oldest first. `judge` is the judge's id. */
  judgments: PoolJudgment[];
  /** Where the model that is the task's second judge labelled it. Never shown to a judge or an adjudicator. */
  seconding?: Seconding;
  /** It also has the fields of its value. */
  verdict: BaseVerdict & { unplaced?: string | null };
}

interface ItemRow extends Pick<PoolItem, 'id' | 'question' | 'runs' | 'bestRank' | 'needsJudges' | 'lackedDocument'> {
  content: object;
  later: boolean;
}

interface JudgmentRow extends Omit<PoolJudgment, 'item' | 'later'> {
  itemId: string;
  /** Null takes a judgment back. */
  value: object | null;
}

export interface PoolOptions {
  /** Loads only the items that have a judgment, or that these runs give. A planned pool is always loaded whole. */
  ofRuns?: readonly string[];
}

const QUESTIONS_A_BATCH = 50;

/** `j` is a judgment. The same statement reads its item's placement, so that both are of one moment. */
const JUDGMENT = `j.item_id AS "itemId", judge_id AS judge, role, value, comment, referred, imported, serial::float8,
  (SELECT jsonb_object_agg(item, class) FROM (${LATEST_PLACEMENTS}) AS placed) ->> j.item_id::text AS "placedIn"`;

const COUNTED_JUDGMENTS = `
  WITH ${COUNTED_AS_SOURCE}
  SELECT ${JUDGMENT} FROM source j WHERE item_task = $1 AND item_question = ANY ($2) ORDER BY sequence, j.serial`;

/** `i` is an item. Null when no live run gives it. */
export const BEST_RANK = '(SELECT rank FROM pool_entries WHERE item_id = i.id ORDER BY rank LIMIT 1)';

const ITEM = `id, question, runs::text[], content, later, needs_judges AS "needsJudges", ${BEST_RANK} AS "bestRank",
  CASE WHEN lacks_document THEN cited_document END AS "lackedDocument"`;

/** An item about a run that was since replaced, withdrawn or disqualified is left out. */
const ITEMS = `
  SELECT ${ITEM} FROM items i WHERE task_id = $1 AND question = ANY ($2) AND (runs IS NULL
    OR runs <@ ARRAY(SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted' AND standing <> 'disqualified'))
  ORDER BY key_hash`;

/** The items $1, and those that the runs $3 give on the questions $2. */
const ITEMS_OF_RUNS = `
  SELECT ${ITEM} FROM items i
  WHERE id = ANY ($1::uuid[] || ARRAY(SELECT item_id FROM pool_entries WHERE run_id = ANY ($3) AND question = ANY ($2)))
  ORDER BY key_hash`;

// These loads make an object for each of a million labels, and `Object.assign` is several times quicker than a spread.

function toJudgment(row: JudgmentRow, item: BaseItem, later: boolean): PoolJudgment {
  const { judge, role, comment, referred, imported, serial, placedIn } = row;
  return Object.assign({ judge, role, comment, referred, imported, later, serial, placedIn, item }, row.value);
}

/** Each person's last judgment in each role, unless it takes their label back. `history` is one item's, oldest first. */
function standing(history: readonly JudgmentRow[]): JudgmentRow[] {
  const isLast = (row: JudgmentRow): boolean =>
    history.findLast(({ judge, role }) => judge === row.judge && role === row.role) === row;
  return history.filter((row) => row.value !== null && isLast(row));
}

/** They have no verdict yet. */
async function loadJudgedItems(
  manager: EntityManager,
  { task }: TaskRef,
  questions: readonly Question[],
  { ofRuns }: PoolOptions = {},
): Promise<PoolItem[]> {
  const type = kindOf(task.kind).itemType;
  if (!type || questions.length === 0) return [];
  const ids = questions.map((question) => question.id);
  // Judgments first: items are never deleted once judged, so the second statement finds them all.
  const histories = groupBy(await rows<JudgmentRow>(manager, COUNTED_JUDGMENTS, [task.id, ids]), (row) => row.itemId);
  const stored =
    ofRuns && !type.plan
      ? await rows<ItemRow>(manager, ITEMS_OF_RUNS, [[...histories.keys()], ids, ofRuns])
      : await rows<ItemRow>(manager, ITEMS, [task.id, ids]);

  const whole = new Set(questions.filter((one) => type.typesJudgedWhole.includes(one.type)).map(({ id }) => id));
  const items = stored.map((row): PoolItem => {
    const { id, question, runs, needsJudges, lackedDocument, bestRank, content, later } = row;
    // A judgment's item has no judgments, so that it can be written as JSON.
    const plain = Object.assign({ id, question, runs }, content);
    const judgments = standing(histories.get(id) ?? []).map((one) => toJudgment(one, plain, later));
    const pooled = bestRank !== null;
    const live = isWithinDepth(bestRank, task.judgingDepth, whole.has(question));
    const verdict = NO_VERDICT;
    const item = { id, question, runs, needsJudges, lackedDocument, bestRank, pooled, live, judgments, verdict };
    return Object.assign(item, content);
  });
  await markSeconded(manager, task, questions, items);
  return inContentOrder(type, items);
}

/** What counts among these items, as the task's scorer and its file of judgments take it. */
export function judgmentsIn(items: readonly PoolItem[]): { judgments: PoolJudgment[]; planned: BaseItem[] } {
  return {
    judgments: items.flatMap((item) => item.judgments),
    planned: items.filter(({ runs, pooled }) => runs && pooled),
  };
}

/** As `judgmentsIn` of `loadPool`, without working out the verdicts. */
export async function loadJudgments(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<ReturnType<typeof judgmentsIn>> {
  return judgmentsIn(await loadJudgedItems(manager, ref, questions));
}

/** The source is what had arrived by serial $4, less what had already been set aside. */
const JUDGMENTS_THEN = `
  WITH source AS NOT MATERIALIZED (
    SELECT * FROM judgments j WHERE serial <= $4
      AND (serial = ANY ($3::bigint[]) OR NOT EXISTS (SELECT FROM judgments_set_aside WHERE judgment_id = j.id)))
  SELECT ${JUDGMENT} FROM judgments j
  WHERE item_task = $1 AND item_question = ANY ($2) AND serial = ANY ($3::bigint[]) ORDER BY sequence, j.serial`;

/** Judgments as they stood at some moment, even if they have since been replaced or set aside. */
export async function loadJudgmentsBySerial(
  manager: EntityManager,
  taskId: string,
  questions: readonly string[],
  serials: readonly number[],
): Promise<PoolJudgment[]> {
  const lastSerial = serials.reduce((highest, serial) => Math.max(highest, serial), 0);
  const found = await rows<JudgmentRow>(manager, JUDGMENTS_THEN, [taskId, questions, serials, lastSerial]);
  const stored = await rows<ItemRow>(
    manager,
    'SELECT id, question, runs::text[], content, later FROM items WHERE id = ANY ($1)',
    [[...new Set(found.map(({ itemId }) => itemId))]],
  );
  const items = new Map(stored.map((row) => [row.id, row]));
  const plainOf = memoize(({ question, runs, content }: ItemRow) => Object.assign({ question, runs }, content));
  return found.map((row) => {
    const item = items.get(row.itemId) as ItemRow;
    return toJudgment(row, plainOf(item), item.later);
  });
}

/** The items of some questions with their verdicts. A kind without judges has none. */
export async function loadPool(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
  options: PoolOptions = {},
): Promise<PoolItem[]> {
  const items = await loadJudgedItems(manager, ref, questions, options);
  if (items.length === 0) return [];
  const verdicts = itemTypeOf(ref.task).verdicts(setupOf(ref), questions, judgmentsIn(items).judgments);
  for (const item of items) item.verdict = verdicts.of(item);
  return items;
}

/** As `loadPool`, a few questions at a time, so that memory does not grow with the task. */
export async function* poolInParts(
  manager: EntityManager,
  ref: TaskRef,
  all: readonly Question[],
  options: PoolOptions = {},
): AsyncGenerator<{ questions: Question[]; items: PoolItem[] }> {
  for (let start = 0; start < all.length; start += QUESTIONS_A_BATCH) {
    const questions = all.slice(start, start + QUESTIONS_A_BATCH);
    yield { questions, items: await loadPool(manager, ref, questions, options) };
  }
}

export function isWithinDepth(bestRank: number | null, depth: number | null, isJudgedWhole: boolean): boolean {
  return bestRank !== null && (depth === null || bestRank <= depth || isJudgedWhole);
}
