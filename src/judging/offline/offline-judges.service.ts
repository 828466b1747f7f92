import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { User } from '../../accounts/user.entity.js';
import type { TaskScope } from '../../campaigns/scope.js';
import { Scopes } from '../../campaigns/scopes.service.js';
import { rows } from '../../platform/database/sql.js';
import { found, Refusal } from '../../platform/refusal.js';
import { Judges, type JudgeStatus } from '../judges.service.js';
import type { OfflineJudges } from './offline.dto.js';

/** For whom a workbook can be exported or imported. */
@Injectable()
export class WorkbookJudges {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scopes: Scopes,
    private readonly judges: Judges,
  ) {}

  async list(scope: TaskScope): Promise<OfflineJudges> {
    const members = await rows<OfflineJudges[number]>(
      this.dataSource.manager,
      `SELECT u.id AS user, u.name, u.login FROM memberships m JOIN users u ON u.id = m.user_id
       WHERE m.campaign_id = $1 AND 'judge' = ANY (m.roles) ORDER BY u.name, u.login`,
      [scope.campaign.id],
    );
    const scopes = await Promise.all(members.map(({ user }) => this.find(scope, user)));
    return members.filter((_, index) => scopes[index]);
  }

  /** The scope that the judge would have in a request of their own, so that an organizer gets them no more. */
  async scopeOf(scope: TaskScope, userId: string): Promise<TaskScope> {
    return found(await this.find(scope, userId));
  }

  async atWork(scope: TaskScope): Promise<JudgeStatus> {
    const judge = await this.judges.statusOf(scope);
    if (scope.task.judgingEnded) {
      throw new Refusal(409, 'judging-ended', {
        en: 'The judging of this task has ended. An organizer can resume it.',
        fr: 'Le jugement de cette tâche est terminé. Un organisateur peut le reprendre.',
      });
    }
    if (judge.excluded) {
      throw new Refusal(409, 'judge-excluded', {
        en: 'This judge’s labels were set aside. An organizer can let them work again.',
        fr: 'Les jugements de ce juge ont été écartés. Un organisateur peut le réadmettre.',
      });
    }
    return judge;
  }

  private async find({ campaign, task }: TaskScope, userId: string): Promise<TaskScope | undefined> {
    const user = await this.dataSource.manager.findOneBy(User, { id: userId });
    const theirs = user && (await this.scopes.of(user, campaign.slug));
    return theirs?.tasks.find((scope) => scope.task.id === task.id && scope.roles.includes('judge'));
  }
}
