import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { Judgment } from '../evaluation/model.js';
import { inBatches, rows } from '../platform/database/sql.js';
import { lockSlots } from './assignments.service.js';
import { importPlacements } from './class-placements.js';
import { Judges } from './judges.service.js';
import { Pool } from './pool.service.js';
import { type MayUndo, withoutUndoing } from './undone-labels.js';

interface ImportedRow extends Pick<Judgment, 'role' | 'label' | 'class'> {
  item: string;
  judge: string | null;
  referred: boolean;
  comment: string | null;
}

const authorOf = ({ item, judge, role }: ImportedRow): string => `${item} ${judge} ${role}`;
const contentOf = (row: ImportedRow): string =>
  JSON.stringify([authorOf(row), row.label, row.class, row.referred, row.comment]);
const textOf = (row: ImportedRow): string => [row.label ?? '–', row.class].filter(Boolean).join(', ');

@Injectable()
export class JudgmentImport {
  constructor(
    private readonly pool: Pool,
    private readonly judges: Judges,
  ) {}

  /** Returns the judges' ids by name. */
  register(
    manager: EntityManager,
    campaign: TaskRef['campaign'],
    judgments: readonly Pick<Judgment, 'judge'>[],
  ): Promise<Map<string, string>> {
    return this.judges.idsOfImported(
      manager,
      campaign,
      judgments.flatMap(({ judge }) => judge ?? []),
    );
  }

  /**
   * Appends the rows that differ from the last import, and returns their number. Importing the same table again
   * therefore never undoes a label that was changed in the browser since.
   */
  async append(
    manager: EntityManager,
    ref: TaskRef,
    judgments: readonly Judgment[],
    mayUndo: MayUndo,
  ): Promise<number> {
    if (judgments.length === 0) return 0;
    const judgeIds = await this.register(manager, ref.campaign, judgments);
    const items = judgments.map((judgment) => judgment.item);
    const itemIds = await this.pool.idsOf(manager, ref, items);

    const latest = new Map<string, ImportedRow>();
    judgments.forEach(({ judge, role, label, class: className, referred = false, comment = null }, index) => {
      const item = itemIds[index] as string;
      const row = { item, judge: judgeIds.get(judge ?? '') ?? null, role, label, class: className, referred, comment };
      // Deleted first, so that the map keeps the table's order: between two adjudicators, the later one decides.
      latest.delete(authorOf(row));
      latest.set(authorOf(row), row);
    });
    const stored = await this.storedRows(manager, ref);
    const known = new Map(stored.filter(({ imported }) => imported).map((row) => [authorOf(row), row]));
    // A downloaded folder brings back the labels that were made in the browser.
    const madeHere = new Set(stored.filter(({ imported }) => !imported).map(contentOf));
    const changed = [...latest.values()].filter((row) => {
      const before = known.get(authorOf(row));
      return !madeHere.has(contentOf(row)) && (!before || contentOf(before) !== contentOf(row));
    });
    const fresh = await withoutUndoing(manager, changed, stored, { authorOf, contentOf, textOf }, mayUndo);
    if (fresh.length === 0) return 0;

    await inBatches(
      manager,
      `INSERT INTO judgments (id, sequence, imported, item_id, judge_id, role, label, class, referred, comment)
       SELECT gen_random_uuid(), extract(epoch FROM now()) * 1000, true, *
       FROM json_to_recordset($1) AS j (item uuid, judge uuid, role text, label text, class text, referred boolean, comment text)`,
      fresh,
    );
    const placements = new Map(judgments.map(({ placedIn }, index) => [itemIds[index] as string, placedIn ?? null]));
    await importPlacements(manager, new Set(fresh.map(({ item }) => item)), placements);
    await seatImportedJudges(manager, ref);
    await this.pool.refresh(manager, ref);
    return fresh.length;
  }

  private storedRows(manager: EntityManager, { task }: TaskRef): Promise<(ImportedRow & { imported: boolean })[]> {
    return rows(
      manager,
      `SELECT item_id AS item, judge_id AS judge, role, label, class, referred, comment, imported
       FROM judgments j JOIN items i ON i.id = j.item_id
       WHERE i.task_id = $1 ORDER BY serial`,
      [task.id],
    );
  }
}

/** An imported label fills one of its item's slots, so that no judge is asked for it again. */
export async function seatImportedJudges(manager: EntityManager, { task }: TaskRef): Promise<void> {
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
