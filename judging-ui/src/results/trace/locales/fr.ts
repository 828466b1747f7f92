import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  evidence: 'Éléments de preuve',
  steps_one: 'Trace : {{count, number}} étape',
  steps_other: 'Trace : {{count, number}} étapes',
  score: 'score {{score, number(maximumSignificantDigits: 3)}}',
  more: 'Tout afficher',
  less: 'Réduire',
};
