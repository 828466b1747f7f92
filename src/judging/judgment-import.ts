import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment } from '../evaluation/judging.js';
import { kindOf } from '../kinds/index.js';
import { fieldsIn, type ItemType } from '../kinds/item-type.js';
import { namesInTables, renameRuns, type TableContext } from '../kinds/judgment-table.js';
import { found } from '../platform/refusal.js';
import { questionsOf } from '../questions/questions.store.js';
import { acceptedRuns, responsesOfRun } from '../runs/runs.service.js';
import { seatImportedJudges } from './assignments.store.js';
import { itemTypeOf } from './item-types.js';
import type { JudgmentFile } from './judgment-file.js';
import { importPlacements } from './placements.store.js';
import { registerJudges } from './judges.service.js';
import { type ImportedRow, loadHistory, type StoredRow, storeImported } from './judgments.store.js';
import { renewPlan } from './pool-plan.js';
import { refreshPool, storeItems } from './pool.store.js';

/** Each stored label or vote that an import would undo, and what the file has in its place. */
export type MayUndo = (stored: string[], given: string[]) => boolean;

/** The same for two values that differ only in the order of their fields, or of their lists. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).sort().join()}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  return canonical(Object.entries(value).map(([name, field]) => `${name}: ${canonical(field)}`));
}

/** The words of a value, for people. */
export function wordsOf(value: unknown): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(wordsOf);
  return [String(value)];
}

const authorOf = ({ item, judge, role }: ImportedRow): string => `${item} ${judge} ${role}`;
const contentOf = (row: ImportedRow): string =>
  JSON.stringify([authorOf(row), canonical(row.value), row.referred, row.comment]);

/** What a table about this task is read against. */
export async function tableContextOf(manager: EntityManager, ref: TaskRef): Promise<TableContext> {
  const runIds = await runIdsByName(manager, ref);
  return {
    setup: setupOf(ref),
    questions: await questionsOf(manager, ref.task),
    runs: [...runIds.keys()],
    responsesOf: (name) => responsesOfRun(manager, { id: found(runIds.get(name)) }),
  };
}

/** Each name by which a table may call a live run. */
export async function runIdsByName(manager: EntityManager, { task }: TaskRef): Promise<Map<string, string>> {
  const live = await acceptedRuns(manager, task);
  const names = namesInTables(live.map(({ name, team }) => ({ name, team: team.name })));
  return new Map(live.flatMap(({ id }, at) => (names[at] ?? []).map((name) => [name, id] as const)));
}

/**
 * Appends the rows that differ from the last import, and returns their number. Importing the same table again
 * therefore never undoes a label that was changed in the browser since. The table calls runs and judges by name;
 * its rows on a run that is no longer live are left out.
 */
export async function appendJudgments(
  manager: EntityManager,
  ref: TaskRef,
  file: JudgmentFile,
  mayUndo: MayUndo,
): Promise<number> {
  if (!kindOf(ref.task.kind).itemType) return 0;
  const runIds = await runIdsByName(manager, ref);
  const judgeIds = await registerJudges(manager, ref.campaign, file.judges);

  let count = 0;
  const store = async (part: Part, fresh: ImportedRow[]): Promise<void> => {
    if (fresh.length === 0) return;
    await storeImported(manager, fresh);
    await importPlacements(manager, new Set(fresh.map(({ item }) => item)), part.placements);
    await seatImportedJudges(manager, ref.task, part.questions);
    await refreshPool(manager, ref, part.questions);
    count += fresh.length;
  };

  // `mayUndo` is asked once for the whole table, so the parts that would undo something wait until the end.
  const waiting: Part[] = [];
  for await (const group of file.groups()) {
    const part = await compareWithHistory(manager, ref, renameRuns(group, runIds), judgeIds);
    if (part.undoing.size > 0) waiting.push(part);
    else await store(part, part.changed);
  }
  const texts = waiting.flatMap(({ undoing }) => [...undoing.values()]);
  const storedTexts = texts.map((text) => text.stored);
  const givenTexts = texts.map((text) => text.given);
  const undoes = texts.length > 0 && mayUndo(storedTexts, givenTexts);
  for (const part of waiting) {
    const fresh = part.changed.filter((row) => undoes || !part.undoing.has(row));
    await store(part, fresh);
  }

  if (count > 0) await renewPlan(manager, ref);
  return count;
}

/** What a table brings to some questions. */
interface Part {
  questions: string[];
  changed: ImportedRow[];
  /** Those of the changed rows that would undo a stored one, each with both in words. */
  undoing: Map<ImportedRow, { stored: string; given: string }>;
  /** By item. */
  placements: Map<string, string | null>;
}

async function compareWithHistory(
  manager: EntityManager,
  ref: TaskRef,
  judgments: readonly BaseJudgment[],
  judgeIds: ReadonlyMap<string, string>,
): Promise<Part> {
  const type = itemTypeOf(ref.task);
  const items = judgments.map((judgment) => judgment.item);
  const itemIds = await storeItems(manager, ref, items);
  const questions = [...new Set(items.map(({ question }) => question))];

  const latest = new Map<string, ImportedRow>();
  judgments.forEach((judgment, index) => {
    const { role, referred = false, comment = null } = judgment;
    const judge = judgeIds.get(judgment.judge ?? '') ?? null;
    const value = fieldsIn(type.form.value, judgment);
    const row = { item: itemIds[index] as string, judge, role, value, referred, comment };
    // Deleted first, so that the map keeps the table's order: between two adjudicators, the later one decides.
    latest.delete(authorOf(row));
    latest.set(authorOf(row), row);
  });
  const placements = new Map(judgments.map(({ placedIn }, index) => [itemIds[index] as string, placedIn ?? null]));
  const history = await loadHistory(manager, ref.task, questions);
  if (history.length === 0) return { questions, changed: [...latest.values()], undoing: new Map(), placements };

  const changed = newRows(type, [...latest.values()], history);
  const itemsById = new Map(itemIds.map((id, index) => [id, items[index] as BaseItem]));
  const textOf = (row: ImportedRow): string => {
    const item = itemsById.get(row.item) as BaseItem;
    const words = row.value ? wordsOf(fieldsIn(type.form.value, row.value)).join(', ') : '–';
    return `${[item.question, type.textOf(item)].filter(Boolean).join(' ')}: ${words}`;
  };
  return { questions, changed, undoing: undoingRows(changed, history, textOf), placements };
}

/** The rows that differ from the last import, each merged with the one that it follows. */
function newRows(type: ItemType, given: readonly ImportedRow[], history: readonly StoredRow[]): ImportedRow[] {
  const lastImports = new Map(history.filter(({ imported }) => imported).map((row) => [authorOf(row), row]));
  // A downloaded folder brings back the labels that were made in the browser.
  const fromBrowser = history.filter(({ imported }) => !imported);
  const known = new Set([...lastImports.values(), ...fromBrowser].map(contentOf));
  const merged = (row: ImportedRow): ImportedRow => {
    const earlier = lastImports.get(authorOf(row))?.value;
    return type.merge && earlier && row.value ? { ...row, value: type.merge(earlier, row.value) } : row;
  };
  const isNew = (row: ImportedRow): boolean => !known.has(contentOf(row));
  return given.filter(isNew).map(merged).filter(isNew);
}

/** A row of a file undoes a stored one that was made in the browser, or that had already replaced that very row. */
function undoingRows(
  changed: readonly ImportedRow[],
  history: readonly StoredRow[],
  textOf: (row: ImportedRow) => string,
): Part['undoing'] {
  const undoing: Part['undoing'] = new Map();
  if (changed.length === 0) return undoing;
  const latest = new Map(history.map((row) => [authorOf(row), row]));
  const seen = new Set(history.map(contentOf));
  for (const given of changed) {
    const stored = latest.get(authorOf(given));
    if (!stored || (stored.imported && !seen.has(contentOf(given)))) continue;
    undoing.set(given, { stored: textOf(stored), given: textOf(given) });
  }
  return undoing;
}
