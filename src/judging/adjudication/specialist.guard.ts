import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { mayAdjudicate, scopes } from '../../campaigns/scope.js';
import { Refusal } from '../../platform/refusal.js';

/** It runs after the check of roles, so whoever it stops is an adjudicator who is no specialist. */
@Injectable()
export class SpecialistGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const scope = scopes.get(context.switchToHttp().getRequest<Request>());
    if (!scope || !('task' in scope)) return false;
    if (mayAdjudicate(scope)) return true;
    throw new Refusal(403, 'specialist-needed', {
      en: 'In this task, only a specialist may adjudicate or decide appeals. An organizer can mark you as one, under People.',
      fr: 'Dans cette tâche, seul un spécialiste peut arbitrer ou trancher les recours. Un organisateur peut vous désigner comme tel, sous Personnes.',
    });
  }
}
