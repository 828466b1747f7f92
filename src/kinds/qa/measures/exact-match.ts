import { SINGLE_ANSWER_TYPES, type SummedMeasure } from './measure.js';

export const exactMatch: SummedMeasure = {
  name: 'em',
  title: { en: 'Exact match', fr: 'Correspondance exacte' },
  definition: {
    en: 'Automatic. Among the questions that have a known answer, the share whose first answer equals one, without regard to case, punctuation and articles.',
    fr: 'Automatique. Parmi les questions qui ont une réponse connue, la part de celles dont la première réponse en égale une, sans égard à la casse, à la ponctuation ni aux articles.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'other',
  ignoresCredit: true,
  usesKey: true,
  earned: ({ match }) => match.em,
};
