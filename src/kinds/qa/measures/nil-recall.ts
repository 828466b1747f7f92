import { SINGLE_ANSWER_TYPES, type SummedMeasure } from './measure.js';

export const nilRecall: SummedMeasure = {
  name: 'nil_recall',
  title: { en: 'NIL recall', fr: 'Rappel des NIL' },
  definition: {
    en: 'Among the questions that have no answer in the corpus, the share that the run answers NIL at rank 1. List questions are left out.',
    fr: 'Parmi les questions sans réponse dans le corpus, la part de celles auxquelles le run répond NIL au rang 1. Les questions de type liste sont exclues.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'other',
  ignoresCredit: true,
  earned: ({ saysNil, nilQuestion }) => Number(saysNil && nilQuestion),
  outOf: ({ nilQuestion }) => Number(nilQuestion),
};
