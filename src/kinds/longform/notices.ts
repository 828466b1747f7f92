import { both } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Notice } from '../../evaluation/scores.js';
import { firstFew } from '../../formats/messages/catalog.js';
import { canReadDocuments, settingsIn } from './settings.js';

const NO_DOCUMENTS: Notice = {
  code: 'citations-without-corpus',
  question: null,
  message: both(
    'The task has no corpus, so judges cannot check citations. Add one, or set the citations to check to none.',
    'La tâche n’a pas de corpus : les juges ne peuvent pas vérifier les citations. Ajoutez-en un, ou choisissez de n’en vérifier aucune.',
  ),
};

function withoutNuggets(ids: readonly string[]): Notice {
  const message = both(
    `Questions without nuggets are left out of the nugget measures: ${ids.length} (${firstFew(ids)}).`,
    `Les questions sans pépites ne comptent pas dans les mesures des pépites : ${ids.length} (${firstFew(ids)}).`,
  );
  return { code: 'no-nuggets', question: null, message };
}

function withoutVitalNugget(ids: readonly string[]): Notice {
  const message = both(
    `Questions without a vital nugget count 0 for every run in the vital measures: ${ids.length} (${firstFew(ids)}). Mark a nugget of each as vital.`,
    `Les questions sans pépite essentielle valent 0 pour tous les runs dans les mesures des pépites essentielles : ${ids.length} (${firstFew(ids)}). Marquez-en une comme essentielle dans chacune.`,
  );
  return { code: 'no-vital-nugget', question: null, message };
}

export function noticesOf(questions: readonly Question[], setup: TaskSetup): Notice[] {
  const idsWhere = (test: (question: Question) => boolean): string[] => questions.filter(test).map(({ id }) => id);
  const bare = idsWhere(({ nuggets }) => !nuggets);
  const minor = idsWhere(({ nuggets }) => nuggets?.every(({ importance }) => importance !== 'vital') ?? false);
  const lacksDocuments = settingsIn(setup.rules).citations !== 'none' && !canReadDocuments(setup);
  return [
    bare.length > 0 && withoutNuggets(bare),
    minor.length > 0 && withoutVitalNugget(minor),
    lacksDocuments && NO_DOCUMENTS,
  ].filter((notice) => notice !== false);
}
