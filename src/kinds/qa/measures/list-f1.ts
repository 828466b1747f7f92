import { listPrecision } from './list-precision.js';
import { listRecall } from './list-recall.js';
import type { SummedMeasure } from './measure.js';

export const listF1: SummedMeasure = {
  name: 'list_f1',
  title: { en: 'List F1', fr: 'F1 des listes' },
  definition: {
    en: 'The harmonic mean of the precision and the recall of each list, averaged over list questions.',
    fr: 'La moyenne harmonique de la précision et du rappel de chaque liste, en moyenne sur les questions de type liste.',
  },
  types: ['list'],
  role: 'other',
  earned: (attempt) => {
    if (attempt.hits.length === 0) return 0;
    const precision = listPrecision.earned(attempt);
    const recall = listRecall.earned(attempt);
    return (2 * precision * recall) / (precision + recall);
  },
};
