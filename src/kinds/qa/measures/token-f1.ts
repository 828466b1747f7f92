import { SINGLE_ANSWER_TYPES, type SummedMeasure } from './measure.js';

export const tokenF1Measure: SummedMeasure = {
  name: 'f1',
  title: { en: 'Token F1', fr: 'F1 des mots' },
  definition: {
    en: 'Automatic. Twice the words that the first answer shares with the closest known answer, over the words of both, averaged over the questions that have a known answer.',
    fr: 'Automatique. Deux fois le nombre de mots que la première réponse partage avec la réponse connue la plus proche, divisé par le nombre de mots des deux, en moyenne sur les questions qui ont une réponse connue.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'other',
  ignoresCredit: true,
  usesKey: true,
  earned: ({ match }) => match.f1,
};
