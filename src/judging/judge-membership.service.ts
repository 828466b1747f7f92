import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type MemberRef, Members } from '../campaigns/people/members.service.js';
import { rows } from '../platform/database/sql.js';
import { endLeasesOfMember, followSpecialistMark } from './assignments.store.js';

/** What a change of roles means for a judge's work. Their labels always stand. */
@Injectable()
export class JudgeMembership {
  constructor(members: Members) {
    members.stoppedJudging.listen(endLeasesOfMember);
    members.specialistChanged.listen(followSpecialistMark);
    members.joiningTeam.listen(async (manager, event) => {
      event.judged.push(...(await tasksSeen(manager, event)));
    });
  }
}

const JUDGE = '(SELECT id FROM judges WHERE campaign_id = $1 AND user_id = $2)';

async function tasksSeen(manager: EntityManager, { campaign, userId }: MemberRef): Promise<string[]> {
  const tasks = await rows<{ title: string }>(
    manager,
    `SELECT title FROM tasks WHERE id IN (
       SELECT task_id FROM leases WHERE judge_id = ${JUDGE}
       UNION SELECT i.task_id FROM assignments a JOIN items i ON i.id = a.item_id WHERE a.judge_id = ${JUDGE}
       UNION SELECT i.task_id FROM judgments j JOIN items i ON i.id = j.item_id WHERE j.judge_id = ${JUDGE})
     ORDER BY position`,
    [campaign.id, userId],
  );
  return tasks.map(({ title }) => title);
}
