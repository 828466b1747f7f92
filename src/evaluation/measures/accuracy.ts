import { SINGLE_ANSWER_TYPES, type Measure } from './measure.js';

export const accuracy: Measure = {
  name: 'accuracy',
  title: { en: 'Accuracy', fr: 'Exactitude' },
  definition: {
    en: 'The share of factual, definition and yes/no questions whose response at rank 1 is credited.',
    fr: 'La part des questions factuelles, de définition et oui/non dont la réponse de rang 1 est créditée.',
  },
  types: SINGLE_ANSWER_TYPES,
  main: false,
  hasLenientForm: true,
  earned: ({ hits }) => Number(hits[0] === 1),
};
