import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { DataSource } from 'typeorm';
import { scopes } from '../../campaigns/scope.js';
import { rows } from '../../platform/database/sql.js';
import { Refusal } from '../../platform/refusal.js';

/** Where a task asks for specialists, the last word is a specialist's too. It runs after the check of roles. */
@Injectable()
export class SpecialistGuard implements CanActivate {
  constructor(private readonly dataSource: DataSource) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const scope = scopes.get(context.switchToHttp().getRequest<Request>());
    if (!scope || !('task' in scope)) return false;
    if (scope.task.rules.judging.specialists === 0) return true;
    const sql = 'SELECT FROM memberships WHERE campaign_id = $1 AND user_id = $2 AND specialist';
    if ((await rows(this.dataSource.manager, sql, [scope.campaign.id, scope.user.id])).length > 0) return true;
    throw new Refusal(403, 'specialist-needed', {
      en: 'In this task, only a specialist may adjudicate or decide appeals. An organizer can mark you as one, under People.',
      fr: 'Dans cette tâche, seul un spécialiste peut arbitrer ou trancher les recours. Un organisateur peut vous désigner comme tel, sous Personnes.',
    });
  }
}
