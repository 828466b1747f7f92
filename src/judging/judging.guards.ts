import type { CanActivate } from '@nestjs/common';
import type { Request } from 'express';
import { scopes } from '../campaigns/scope.js';
import type { Localized } from '../evaluation/language.js';
import type { Judging } from '../evaluation/rules.js';
import { judgingOf } from '../kinds/index.js';
import { Refusal } from '../platform/refusal.js';

const HOW: Record<Judging, Localized> = {
  labels: {
    en: 'Judges label this task’s answers: it has no ballots.',
    fr: 'Les juges étiquettent les réponses de cette tâche : elle n’a pas de bulletins.',
  },
  ballots: {
    en: 'Judges fill in ballots in this task: it has no labels, adjudication or appeals.',
    fr: 'Les juges remplissent des bulletins dans cette tâche : elle n’a ni étiquettes, ni arbitrage, ni recours.',
  },
  none: {
    en: 'This task is scored against its key, without judges. If a key is wrong, report the question.',
    fr: 'Cette tâche est notée d’après son corrigé, sans juges. Si un corrigé est faux, signalez la question.',
  },
};

/** It runs after the check of roles. */
const onlyWith = (wanted: Judging): CanActivate => ({
  canActivate(context): boolean {
    const scope = scopes.get(context.switchToHttp().getRequest<Request>());
    if (!scope || !('task' in scope)) return false;
    if (judgingOf(scope.task) === wanted) return true;
    throw new Refusal(409, 'judged-otherwise', HOW[judgingOf(scope.task)]);
  },
});

export const ONLY_WITH_LABELS = onlyWith('labels');
export const ONLY_WITH_BALLOTS = onlyWith('ballots');
