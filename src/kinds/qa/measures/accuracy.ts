import { isRightFirst, SINGLE_ANSWER_TYPES, type SummedMeasure } from './measure.js';

export const accuracy: SummedMeasure = {
  name: 'accuracy',
  title: { en: 'Accuracy', fr: 'Exactitude' },
  definition: {
    en: 'The share of factual, definition and yes/no questions whose response at rank 1 is credited.',
    fr: 'La part des questions factuelles, de définition et oui/non dont la réponse de rang 1 est créditée.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'headline',
  earned: (attempt) => Number(isRightFirst(attempt)),
};
