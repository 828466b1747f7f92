import type { EntityManager } from 'typeorm';
import type { MemberRef } from '../../../campaigns/people/members.service.js';
import type { Task } from '../../../campaigns/task.entity.js';
import { rows } from '../../../platform/database/sql.js';

export async function noteReader(manager: EntityManager, task: Task, judgeId: string): Promise<void> {
  await rows(manager, 'INSERT INTO nugget_readers VALUES ($1, $2) ON CONFLICT DO NOTHING', [task.id, judgeId]);
}

/** The titles of the tasks whose nuggets a member has opened as a judge. */
export async function tasksRead(manager: EntityManager, { campaign, userId }: MemberRef): Promise<string[]> {
  const tasks = await rows<{ title: string }>(
    manager,
    `SELECT title FROM nugget_readers r JOIN judges j ON j.id = r.judge_id JOIN tasks t ON t.id = r.task_id
     WHERE j.campaign_id = $1 AND j.user_id = $2 ORDER BY position`,
    [campaign.id, userId],
  );
  return tasks.map(({ title }) => title);
}
