import { both, type Localized } from '../evaluation/language.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import { describeCaps, type SetCaps } from '../models/wording.js';
import { Refusal } from '../platform/refusal.js';
import type { Purpose } from './gradings.store.js';

export const NOTHING_TO_GRADE = new Refusal(409, 'nothing-to-grade', {
  en: 'No item of the pool is without this model’s label.',
  fr: 'Aucun élément du pool n’attend un jugement de ce modèle.',
});

export const CAP_NEEDED = new Refusal(400, 'cap-needed', {
  en: 'Teams’ uploads decide what a leaderboard’s grader spends. Give it a cap on calls or on tokens.',
  fr: 'Ce sont les dépôts des équipes qui font la dépense du modèle d’un classement. Fixez un plafond d’appels ou de tokens.',
});

export function notTheBoardsGrader(model: string): Refusal {
  return new Refusal(409, 'not-the-boards-grader', {
    en: `The leaderboard’s settings do not name ${quoteEn(model)} as its grader.`,
    fr: `Les réglages du classement en direct ne désignent pas ${quoteFr(model)} pour le noter.`,
  });
}

export function otherUnderWay(model: string): Refusal {
  return new Refusal(409, 'grading-under-way', {
    en: `The model ${quoteEn(model)} is already at work here. Wait for it, or stop it.`,
    fr: `Le modèle ${quoteFr(model)} est déjà à l’œuvre ici. Attendez-le, ou arrêtez-le.`,
  });
}

export const EACH_UPLOAD = both(
  'Each new upload will be sent too, on the public questions. The estimate covers only the runs that are already there.',
  'Chaque nouveau dépôt sera envoyé aussi, pour les questions publiques. L’estimation ne couvre que les runs déjà déposés.',
);

export const otherPrompt = (name: string): Localized => ({
  en: `This model has labelled the task under other guidelines, examples or settings. Those labels stay, and the new ones are named ${name}.`,
  fr: `Ce modèle a jugé la tâche avec d’autres consignes, exemples ou réglages. Ces jugements restent, et les nouveaux portent le nom ${name}.`,
});

const WHAT: Record<Purpose, Localized> = {
  pool: both('the pool', 'le pool'),
  board: both('the leaderboard’s runs', 'les runs du classement en direct'),
};

export function started(
  purpose: Purpose,
  { model, prompt }: { model: string; prompt: string },
  caps: SetCaps,
): Localized {
  const [cap] = describeCaps(caps);
  return {
    en: `Had the model ${model} grade ${WHAT[purpose].en}, under the prompt ${prompt}${cap ? `. ${cap.en}` : ''}`,
    fr: `A fait juger ${WHAT[purpose].fr} par le modèle ${model}, sous les instructions ${prompt}${cap ? `. ${cap.fr}` : ''}`,
  };
}

export const STOPPED: Record<Purpose, Localized> = {
  pool: both('Stopped a model’s grading of the pool', 'A arrêté le jugement du pool par un modèle'),
  board: both('Stopped the leaderboard’s grader', 'A arrêté le modèle qui note le classement en direct'),
};
