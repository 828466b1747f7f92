import { SINGLE_ANSWER_TYPES, type SummedMeasure } from './measure.js';

export const nilPrecision: SummedMeasure = {
  name: 'nil_precision',
  title: { en: 'NIL precision', fr: 'Précision des NIL' },
  definition: {
    en: 'Among the questions that the run answers NIL at rank 1, the share that have no answer in the corpus. List questions are left out.',
    fr: 'Parmi les questions auxquelles le run répond NIL au rang 1, la part de celles qui n’ont pas de réponse dans le corpus. Les questions de type liste sont exclues.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'other',
  ignoresCredit: true,
  earned: ({ saysNil, nilQuestion }) => Number(saysNil && nilQuestion),
  outOf: ({ saysNil }) => Number(saysNil),
};
