import type { SummedMeasure } from './measure.js';

export const listRecall: SummedMeasure = {
  name: 'list_recall',
  title: { en: 'List recall', fr: 'Rappel des listes' },
  definition: {
    en: 'The distinct credited items of a list divided by the number expected, at most 1, averaged over list questions.',
    fr: 'Les éléments crédités distincts d’une liste divisés par le nombre attendu, au plus 1, en moyenne sur les questions de type liste.',
  },
  types: ['list'],
  role: 'other',
  earned: ({ hits, expected }) => Math.min(hits.length, expected) / expected,
};
