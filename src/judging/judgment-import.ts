import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment } from '../evaluation/judging.js';
import { kindOf } from '../kinds/index.js';
import { fieldsIn } from '../kinds/item-type.js';
import { namesInTables, renameRuns } from '../kinds/judgment-table.js';
import { acceptedRuns } from '../runs/runs.service.js';
import { seatImportedJudges } from './assignments.store.js';
import { importPlacements } from './placements.store.js';
import { registerJudges } from './judges.service.js';
import { type ImportedRow, loadHistory, storeImported } from './judgments.store.js';
import { renewPlan } from './pool-plan.js';
import { refreshPool, storeItems } from './pool.store.js';

/** Each stored label or vote that an import would undo, and what the file has in its place. */
export type MayUndo = (stored: string[], given: string[]) => boolean;

/** The same for two values that differ only in the order of their fields, or of their lists. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).sort().join()}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  return canonical(Object.entries(value).map(([name, field]) => `${name}: ${canonical(field)}`));
}

/** The words of a value, for people. */
function wordsOf(value: unknown): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(wordsOf);
  return [String(value)];
}

const authorOf = ({ item, judge, role }: ImportedRow): string => `${item} ${judge} ${role}`;
const contentOf = (row: ImportedRow): string =>
  JSON.stringify([authorOf(row), canonical(row.value), row.referred, row.comment]);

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
  given: readonly BaseJudgment[],
  mayUndo: MayUndo,
): Promise<number> {
  const type = kindOf(ref.task.kind).itemType;
  const judgments = renameRuns(given, await runIdsByName(manager, ref));
  if (!type || judgments.length === 0) return 0;
  const judgeIds = await registerJudges(manager, ref.campaign, judgments);
  const items = judgments.map((judgment) => judgment.item);
  const itemIds = await storeItems(manager, ref, items);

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
  const stored = await loadHistory(manager, ref.task);
  const lastImports = new Map(stored.filter(({ imported }) => imported).map((row) => [authorOf(row), row]));
  // A downloaded folder brings back the labels that were made in the browser.
  const fromBrowser = stored.filter(({ imported }) => !imported);
  const known = new Set([...lastImports.values(), ...fromBrowser].map(contentOf));
  const merged = (row: ImportedRow): ImportedRow => {
    const earlier = lastImports.get(authorOf(row))?.value;
    return type.merge && earlier && row.value ? { ...row, value: type.merge(earlier, row.value) } : row;
  };
  const isNew = (row: ImportedRow): boolean => !known.has(contentOf(row));
  const changed = [...latest.values()].filter(isNew).map(merged).filter(isNew);
  const itemsById = new Map(itemIds.map((id, index) => [id, items[index] as BaseItem]));
  const textOf = (row: ImportedRow): string => {
    const item = itemsById.get(row.item) as BaseItem;
    const words = row.value ? wordsOf(fieldsIn(type.form.value, row.value)).join(', ') : '–';
    return `${[item.question, type.textOf(item)].filter(Boolean).join(' ')}: ${words}`;
  };
  const fresh = withoutUndoing(changed, stored, textOf, mayUndo);
  if (fresh.length === 0) return 0;

  await storeImported(manager, fresh);
  const placements = new Map(judgments.map(({ placedIn }, index) => [itemIds[index] as string, placedIn ?? null]));
  await importPlacements(manager, new Set(fresh.map(({ item }) => item)), placements);
  await seatImportedJudges(manager, ref.task);
  await renewPlan(manager, ref);
  await refreshPool(manager, ref);
  return fresh.length;
}

/**
 * A row of a file undoes a stored one that was made in the browser, or that had already replaced that very row.
 * Returns the rows to import: all of them if `mayUndo` agrees, and otherwise those that undo nothing.
 */
function withoutUndoing(
  fresh: ImportedRow[],
  oldestFirst: readonly (ImportedRow & { imported: boolean })[],
  textOf: (row: ImportedRow) => string,
  mayUndo: MayUndo,
): ImportedRow[] {
  const latest = new Map(oldestFirst.map((row) => [authorOf(row), row]));
  const seen = new Set(oldestFirst.map(contentOf));
  const undone = fresh.flatMap((given) => {
    const stored = latest.get(authorOf(given));
    return stored && (!stored.imported || seen.has(contentOf(given))) ? [{ stored, given }] : [];
  });
  if (undone.length === 0) return fresh;

  const storedTexts = undone.map(({ stored }) => textOf(stored));
  const givenTexts = undone.map(({ given }) => textOf(given));
  if (mayUndo(storedTexts, givenTexts)) return fresh;
  const refused = new Set(undone.map(({ given }) => given));
  return fresh.filter((row) => !refused.has(row));
}
