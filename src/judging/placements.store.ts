import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import { inBatches, rows } from '../platform/database/sql.js';

// A placement is the group in which an adjudicator put or left an item. What groups mean is up to the task's kind.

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

export const COUNTED_AS_SOURCE = 'source AS NOT MATERIALIZED (SELECT * FROM counted_judgments)';

/**
 * Each item's latest placement among the judgments of `source`, which the statement defines. A later decision on the
 * item ends it, even one that takes a decision back.
 */
export const LATEST_PLACEMENTS = `
  SELECT item, class FROM (
    SELECT DISTINCT ON (p.item_id) p.item_id AS item, p.class, j.serial
    FROM class_placements p JOIN items i ON i.id = p.item_id JOIN source j ON j.id = p.judgment_id
    WHERE i.task_id = $1 AND i.question = ANY ($2) ORDER BY p.item_id, j.serial DESC) AS latest
  WHERE NOT EXISTS (SELECT FROM source j WHERE item_id = item AND role = 'adjudicator' AND j.serial > latest.serial)`;

/** By item. An item keeps its placement while it is back with the judges, and has no judgment to carry it. */
export async function loadPlacements(
  manager: EntityManager,
  { task }: TaskRef,
  question: string,
): Promise<Map<string, string | null>> {
  const found = await rows<Placement>(manager, `WITH ${COUNTED_AS_SOURCE} ${LATEST_PLACEMENTS}`, [task.id, [question]]);
  return new Map(found.map((placement) => [placement.item, placement.class]));
}
