import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { BaseItem, BaseJudgment } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import { inBatches } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { itemTypeOf } from './item-types.js';
import type { JudgeRecord } from './judgments.store.js';
import { loadPlacements, loadPool } from './task-pool.js';

const CLASSES_CHANGED = new Refusal(409, 'classes-changed', {
  en: 'The classes of this question have changed since you opened it. Open it again, and choose among them.',
  fr: 'Les classes de cette question ont changé depuis que vous l’avez ouverte. Rouvrez-la, et choisissez parmi elles.',
});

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

/** Where new decisions leave the items of their questions. Call it under the pool's lock, before storing them. */
export async function planPlacements(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
  judgeId: string,
  decisions: readonly JudgeRecord[],
): Promise<Placement[]> {
  const type = itemTypeOf(ref.task);
  const last = decisions.at(-1);
  if (!last || !type.placementsFor) return [];
  const pool = await loadPool(manager, ref, questions);
  const placed = await loadPlacements(manager, ref, questions);
  const latest = new Map(decisions.map((decision) => [decision.item, decision]));
  const takenBack = new Set(decisions.filter(({ value }) => value === null).map(({ item }) => item));
  const isOthers = ({ role, judge }: BaseJudgment): boolean => role !== 'adjudicator' || judge !== judgeId;

  return questions.flatMap((question) => {
    const items = pool
      .filter((item) => item.question === question.id)
      .map((item) =>
        takenBack.has(item.id)
          ? { ...item, judgments: item.judgments.filter(isOthers), placedIn: null }
          : { ...item, placedIn: placed.get(item.id) ?? null },
      );
    const decided = new Map<BaseItem, BaseJudgment & Pick<JudgeRecord, 'seen'>>();
    for (const item of items) {
      const { value, seen } = latest.get(item.id) ?? {};
      if (value) decided.set(item, { ...value, seen, item, judge: judgeId, role: 'adjudicator', serial: Infinity });
    }
    const placements = type.placementsFor?.(setupOf(ref), question, items, decided);
    if (placements === 'stale') throw CLASSES_CHANGED;
    return items.flatMap((item) =>
      placements?.has(item) ? { item: item.id, judgment: last.id, class: placements.get(item) ?? null } : [],
    );
  });
}
