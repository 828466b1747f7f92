import { compareCodePoints, sum } from '../../../evaluation/collections.js';
import { hasConfidences, isRightFirst, type OverallMeasure, SINGLE_ANSWER_TYPES } from './measure.js';

export const cws: OverallMeasure = {
  name: 'cws',
  title: { en: 'CWS', fr: 'CWS' },
  definition: {
    en: 'Confidence-weighted score (TREC 2002). Questions are sorted by the confidence of their first response, unanswered ones last; the score is the mean, over i, of the accuracy on the first i. It needs a confidence from 0 to 1 on every first response.',
    fr: 'Score pondéré par la confiance (TREC 2002). Les questions sont triées selon la confiance de leur première réponse, celles sans réponse en dernier ; le score est la moyenne, sur i, de l’exactitude sur les i premières. Il exige une confiance de 0 à 1 sur chaque première réponse.',
  },
  types: SINGLE_ANSWER_TYPES,
  role: 'other',
  overall(attempts) {
    if (!hasConfidences(attempts)) return null;
    const sorted = attempts.toSorted(
      (a, b) => (b.confidence ?? -1) - (a.confidence ?? -1) || compareCodePoints(a.question, b.question),
    );
    let right = 0;
    return sum(sorted.entries(), ([index, one]) => (right += Number(isRightFirst(one))) / (index + 1)) / sorted.length;
  },
};
