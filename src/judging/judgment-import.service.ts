import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment, JudgmentRole } from '../evaluation/judging.js';
import { kindOf } from '../kinds/index.js';
import { fieldsIn } from '../kinds/item-type.js';
import { namesInTables, renameRuns } from '../kinds/judgment-table.js';
import { inBatches, rows } from '../platform/database/sql.js';
import { Runs } from '../runs/runs.service.js';
import { lockSlots } from './assignments.service.js';
import { importPlacements } from './class-placements.js';
import { Judges } from './judges.service.js';
import { PoolPlan } from './pool-plan.service.js';
import { Pool } from './pool.service.js';
import { type MayUndo, withoutUndoing } from './undone-labels.js';

interface ImportedRow {
  item: string;
  judge: string | null;
  role: JudgmentRole;
  value: object | null;
  referred: boolean;
  comment: string | null;
}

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

@Injectable()
export class JudgmentImport {
  constructor(
    private readonly pool: Pool,
    private readonly plan: PoolPlan,
    private readonly judges: Judges,
    private readonly runs: Runs,
  ) {}

  /** Returns the judges' ids by name. */
  register(
    manager: EntityManager,
    campaign: TaskRef['campaign'],
    judgments: readonly Pick<BaseJudgment, 'judge'>[],
  ): Promise<Map<string, string>> {
    const names = judgments.flatMap(({ judge }) => judge ?? []);
    return this.judges.idsOfImported(manager, campaign, names);
  }

  /** Each name by which a table may call a live run. */
  async runIdsByName(manager: EntityManager, { task }: TaskRef): Promise<Map<string, string>> {
    const live = await this.runs.accepted(manager, task);
    const names = namesInTables(live.map(({ name, team }) => ({ name, team: team.name })));
    return new Map(live.flatMap(({ id }, at) => (names[at] ?? []).map((name) => [name, id] as const)));
  }

  /**
   * Appends the rows that differ from the last import, and returns their number. Importing the same table again
   * therefore never undoes a label that was changed in the browser since. The table calls runs and judges by name;
   * its rows on a run that is no longer live are left out.
   */
  async append(
    manager: EntityManager,
    ref: TaskRef,
    given: readonly BaseJudgment[],
    mayUndo: MayUndo,
  ): Promise<number> {
    const type = kindOf(ref.task.kind).itemType;
    const judgments = renameRuns(given, await this.runIdsByName(manager, ref));
    if (!type || judgments.length === 0) return 0;
    const judgeIds = await this.register(manager, ref.campaign, judgments);
    const items = judgments.map((judgment) => judgment.item);
    const itemIds = await this.pool.idsOf(manager, ref, items);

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
    const stored = await this.storedRows(manager, ref);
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
    const fresh = withoutUndoing(changed, stored, { authorOf, contentOf, textOf }, mayUndo);
    if (fresh.length === 0) return 0;

    await inBatches(
      manager,
      `INSERT INTO judgments (id, sequence, imported, item_id, judge_id, role, value, referred, comment)
       SELECT gen_random_uuid(), extract(epoch FROM now()) * 1000, true, *
       FROM json_to_recordset($1) AS j (item uuid, judge uuid, role text, value jsonb, referred boolean, comment text)`,
      fresh,
    );
    const placements = new Map(judgments.map(({ placedIn }, index) => [itemIds[index] as string, placedIn ?? null]));
    await importPlacements(manager, new Set(fresh.map(({ item }) => item)), placements);
    await seatImportedJudges(manager, ref);
    await this.plan.renew(manager, ref);
    await this.pool.refresh(manager, ref);
    return fresh.length;
  }

  private storedRows(manager: EntityManager, { task }: TaskRef): Promise<(ImportedRow & { imported: boolean })[]> {
    return rows(
      manager,
      `SELECT item_id AS item, judge_id AS judge, role, value, referred, comment, imported
       FROM judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 ORDER BY serial`,
      [task.id],
    );
  }
}

/** An imported label fills one of its item's slots, so that no judge is asked for it again. */
async function seatImportedJudges(manager: EntityManager, { task }: TaskRef): Promise<void> {
  await lockSlots(manager, task);
  await rows(
    manager,
    `INSERT INTO assignments (item_id, judge_id, done, imported, specialist, slot)
       SELECT item_id, judge_id, true, true,
         judge_id IN (SELECT j.id FROM judges j JOIN memberships m USING (campaign_id, user_id) WHERE m.specialist),
         row_number() OVER (PARTITION BY item_id ORDER BY judge_id)
           + (SELECT coalesce(max(slot), 0) FROM assignments a WHERE a.item_id = labelled.item_id)
       FROM (SELECT DISTINCT item_id, judge_id FROM counted_judgments j JOIN items i ON i.id = j.item_id
             WHERE i.task_id = $1 AND imported AND role = 'judge') AS labelled
       ON CONFLICT (item_id, judge_id) DO UPDATE SET done = true WHERE assignments.sequence = 0`,
    [task.id],
  );
}
