import type { CanActivate } from '@nestjs/common';
import type { Request } from 'express';
import { scopes } from '../campaigns/scope.js';
import type { ItemType } from '../kinds/item-type.js';
import { Refusal } from '../platform/refusal.js';
import { itemTypeOf, NOT_JUDGED } from './item-types.js';

const AVERAGED = new Refusal(409, 'judged-otherwise', {
  en: 'The votes of this task are averaged: it has no verdict to adjudicate or to appeal.',
  fr: 'Les votes de cette tâche sont moyennés : elle n’a pas de verdict à arbitrer ni à contester.',
});

/** It runs after the check of roles. */
const requiring = (check: (type: ItemType) => void): CanActivate => ({
  canActivate(context): boolean {
    const scope = scopes.get(context.switchToHttp().getRequest<Request>());
    if (!scope || !('task' in scope)) return false;
    const type = itemTypeOf(scope.task);
    if (!type.isAsked(scope.task.rules)) throw NOT_JUDGED;
    check(type);
    return true;
  },
});

export const ONLY_IF_JUDGED = requiring(() => undefined);

export const ONLY_WITH_VERDICTS = requiring(({ isDisputable }) => {
  if (!isDisputable) throw AVERAGED;
});
