import type { EntityManager } from 'typeorm';
import type { MemberRef } from '../campaigns/members.service.js';
import { Task } from '../campaigns/task.entity.js';
import { rows } from '../platform/database/sql.js';
import { lockSlots, ordinarySlots } from './assignments.service.js';

/** A judge's slots become a specialist's, or stop being so, with their mark. Labels and verdicts stay as they are. */
export async function followSpecialistMark(manager: EntityManager, { campaign, userId }: MemberRef): Promise<void> {
  const tasks = await manager.find(Task, { where: { campaignId: campaign.id }, order: { position: 'ASC' } });
  for (const task of tasks) {
    await lockSlots(manager, task);
    const changed = await rows<{ item: string }>(
      manager,
      `UPDATE assignments a SET specialist = m.specialist
       FROM items i, judges j JOIN memberships m USING (campaign_id, user_id)
       WHERE i.id = a.item_id AND i.task_id = $1 AND j.id = a.judge_id AND j.user_id = $2 AND a.specialist <> m.specialist
       RETURNING a.item_id AS item`,
      [task.id, userId],
    );
    // An item may now have too many ordinary judges: those who have not labelled it make room for a specialist.
    await rows(
      manager,
      `DELETE FROM assignments WHERE NOT done AND (item_id, judge_id) IN (
         SELECT item_id, judge_id FROM (
           SELECT item_id, judge_id, row_number() OVER (PARTITION BY item_id ORDER BY done DESC, slot) AS place
           FROM assignments WHERE item_id = ANY ($1) AND NOT specialist) AS ordinary
         WHERE place > $2)`,
      [changed.map(({ item }) => item), ordinarySlots(task)],
    );
  }
}
