import { both } from '../../evaluation/language.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Notice } from '../../evaluation/scores.js';
import { firstFew } from '../../formats/messages/catalog.js';
import type { Topic } from './judge.js';
import { poolDepth, settingsIn } from './settings.js';

const NOTHING_JUDGED: Notice = {
  code: 'no-qrels',
  question: null,
  message: both(
    'No document has a verdict, and none goes to the judges. Import qrels, or give the task a corpus and a depth of 1 or more.',
    'Aucun document n’a de verdict, et aucun ne va aux juges. Importez des qrels, ou donnez à la tâche un corpus et une profondeur d’au moins 1.',
  ),
};

function withoutVerdicts(ids: readonly string[]): Notice {
  const message = both(
    `Questions without a judged document are left out of the means: ${ids.length} (${firstFew(ids)}).`,
    `Les questions sans document jugé ne comptent pas dans les moyennes : ${ids.length} (${firstFew(ids)}).`,
  );
  return { code: 'no-judged-document', question: null, message };
}

function withoutRelevant(ids: readonly string[]): Notice {
  const message = both(
    `Questions without a relevant document count 0 for every run: ${ids.length} (${firstFew(ids)}). Withdraw them to leave them out.`,
    `Les questions sans document pertinent valent 0 pour tous les runs : ${ids.length} (${firstFew(ids)}). Retirez-les pour les écarter.`,
  );
  return { code: 'no-relevant-document', question: null, message };
}

function aboveScale(ids: readonly string[], top: number): Notice {
  const message = both(
    `Questions that have a grade above ${top}, the highest that judges can give: ${ids.length} (${firstFew(ids)}). Such a grade counts as its number.`,
    `Questions qui ont une note supérieure à ${top}, la plus haute que puissent donner les juges : ${ids.length} (${firstFew(ids)}). Une telle note compte pour sa valeur.`,
  );
  return { code: 'grade-above-scale', question: null, message };
}

export function noticesOf(topics: readonly Topic[], setup: TaskSetup): Notice[] {
  const idsWhere = (test: (topic: Topic) => boolean): string[] =>
    topics.filter(test).map(({ question }) => question.id);
  const isPooled = poolDepth(setup) > 0;
  const unjudged = idsWhere(({ hasVerdicts, isOpen }) => !hasVerdicts && !isOpen);
  // With a pool, this is only a task that has no run yet.
  if (unjudged.length === topics.length) return isPooled || topics.length === 0 ? [] : [NOTHING_JUDGED];
  const barren = idsWhere(({ hasVerdicts, isOpen, ideal }) => hasVerdicts && !isOpen && ideal.length === 0);
  const top = settingsIn(setup.rules).grades.length - 1;
  const above = isPooled ? idsWhere(({ ideal: [best = 0] }) => best > top) : [];
  return [
    unjudged.length > 0 && withoutVerdicts(unjudged),
    barren.length > 0 && withoutRelevant(barren),
    above.length > 0 && aboveScale(above, top),
  ].filter((notice) => notice !== false);
}
