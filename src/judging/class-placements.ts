import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { takesClass } from '../evaluation/items.js';
import { type JudgedItem, placementsFor } from '../evaluation/list-classes/placements.js';
import type { Judgment, Question } from '../evaluation/model.js';
import { inBatches } from '../platform/database/sql.js';
import type { NewLabel } from './judging.dto.js';
import { loadPlacements, loadPool } from './task-pool.js';

export interface Placement {
  item: string;
  /** The judgment that it is recorded with. */
  judgment: string;
  class: string | null;
}

export async function storePlacements(manager: EntityManager, placements: readonly Placement[]): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO class_placements SELECT * FROM json_to_recordset($1) AS p (item uuid, judgment uuid, class text)
     ON CONFLICT DO NOTHING`,
    placements,
  );
}

/** Records the placements that a table gives, for the items that it has just brought judgments on. */
export async function importPlacements(
  manager: EntityManager,
  changedItems: ReadonlySet<string>,
  classes: ReadonlyMap<string, string | null>,
): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO class_placements
     SELECT item, (SELECT id FROM judgments WHERE item_id = item ORDER BY serial DESC LIMIT 1), class
     FROM json_to_recordset($1) AS p (item uuid, class text)`,
    [...classes].flatMap(([item, name]) => (name !== null && changedItems.has(item) ? { item, class: name } : [])),
  );
}

/** Where new decisions leave the items of their list questions. Call it under the pool's lock, before storing them. */
export async function planPlacements(
  manager: EntityManager,
  ref: TaskRef,
  lists: readonly Question[],
  judgeId: string,
  decisions: readonly NewLabel[],
): Promise<Placement[]> {
  const last = decisions.at(-1);
  if (!last || lists.length === 0) return [];
  const pool = await loadPool(manager, ref, lists);
  const latest = new Map(decisions.map((decision) => [decision.item, decision]));
  const takenBack = new Set(decisions.filter(({ label }) => label === null).map(({ item }) => item));
  const placed = await loadPlacements(manager, ref, lists);
  const isOthers = ({ role, judge }: Judgment): boolean => role !== 'adjudicator' || judge !== judgeId;

  return lists.flatMap((question) => {
    const items = pool
      .filter((item) => item.question === question.id)
      .map((item) =>
        takenBack.has(item.id)
          ? { ...item, judgments: item.judgments.filter(isOthers), placedIn: null }
          : { ...item, placedIn: placed.get(item.id) ?? null },
      );
    const credits = new Map<JudgedItem, Judgment>();
    const refused = new Set<string>();
    for (const item of items) {
      const { label, class: name = null } = latest.get(item.id) ?? {};
      if (!label) continue;
      if (!takesClass('list', label, ref.task.rules.credit)) refused.add(item.id);
      else credits.set(item, { item, judge: judgeId, role: 'adjudicator', label, class: name, serial: Infinity });
    }
    const remaining = items.filter(({ id }) => !refused.has(id));
    const placements = placementsFor(setupOf(ref), question, remaining, credits);
    return remaining.flatMap((item) =>
      placements.has(item) ? { item: item.id, judgment: last.id, class: placements.get(item) ?? null } : [],
    );
  });
}
