import type { SummedMeasure } from './measure.js';

export const listPrecision: SummedMeasure = {
  name: 'list_precision',
  title: { en: 'List precision', fr: 'Précision des listes' },
  definition: {
    en: 'The distinct credited items of a list divided by the responses given, in any order, averaged over list questions.',
    fr: 'Les éléments crédités distincts d’une liste divisés par les réponses données, quel que soit l’ordre, en moyenne sur les questions de type liste.',
  },
  types: ['list'],
  role: 'other',
  earned: ({ hits, responses }) => (responses === 0 ? 0 : hits.length / responses),
};
