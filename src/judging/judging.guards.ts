import type { CanActivate } from '@nestjs/common';
import type { Request } from 'express';
import { mayAdjudicate, scopes, type TaskScope } from '../campaigns/scope.js';
import { Refusal } from '../platform/refusal.js';
import { itemTypeOf, NOT_JUDGED } from './item-types.js';

const AVERAGED = new Refusal(409, 'judged-otherwise', {
  en: 'The votes of this task are averaged: it has no verdict to adjudicate or to appeal.',
  fr: 'Les votes de cette tâche sont moyennés : elle n’a pas de verdict à arbitrer ni à contester.',
});

const SPECIALIST_NEEDED = new Refusal(403, 'specialist-needed', {
  en: 'In this task, only a specialist may adjudicate or decide appeals. An organizer can mark you as one, under People.',
  fr: 'Dans cette tâche, seul un spécialiste peut arbitrer ou trancher les recours. Un organisateur peut vous désigner comme tel, sous Personnes.',
});

/** A guard that runs after the check of roles. `check` throws its refusal. */
const requiring = (check: (scope: TaskScope) => void): CanActivate => ({
  canActivate(context): boolean {
    const scope = scopes.get(context.switchToHttp().getRequest<Request>());
    if (!scope || !('task' in scope)) return false;
    check(scope);
    return true;
  },
});

function checkJudged({ task }: TaskScope): void {
  if (!itemTypeOf(task).isAsked(task.rules)) throw NOT_JUDGED;
}

export const ONLY_IF_JUDGED = requiring(checkJudged);

export const ONLY_WITH_VERDICTS = requiring((scope) => {
  checkJudged(scope);
  if (!itemTypeOf(scope.task).isDisputable) throw AVERAGED;
});

export const SPECIALIST_IF_ASKED = requiring((scope) => {
  if (!mayAdjudicate(scope)) throw SPECIALIST_NEEDED;
});
