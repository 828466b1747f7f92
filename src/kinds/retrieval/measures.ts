import { both } from '../../evaluation/language.js';
import { MAP, MRR, NDCG_AT_10, RECALL_AT_100, type RetrievalMeasure } from '../../evaluation/retrieval/measures.js';
import type { MeasureInfo } from '../../evaluation/scores.js';

export interface DescribedMeasure extends Omit<MeasureInfo, 'name'> {
  formula: RetrievalMeasure;
}

/** nDCG@10 ranks the runs, since a pool of the default depth holds every document that it looks at. */
export const MEASURES: readonly DescribedMeasure[] = [
  {
    formula: NDCG_AT_10,
    role: 'main',
    title: both('nDCG@10', 'nDCG@10'),
    definition: both(
      'The grades of the first 10 documents, each divided by log₂(rank + 1), as a share of what the best order of all the judged documents gets.',
      'Les notes des 10 premiers documents, chacune divisée par log₂(rang + 1), rapportées à ce qu’obtient le meilleur ordre de tous les documents jugés.',
    ),
  },
  {
    formula: MAP,
    role: 'main',
    title: both('MAP', 'MAP'),
    definition: both(
      'The mean, over a question’s relevant documents, of the precision at the rank of each. One that the run lacks counts 0.',
      'La moyenne, sur les documents pertinents d’une question, de la précision au rang de chacun. Celui qui manque au run vaut 0.',
    ),
  },
  {
    formula: MRR,
    role: 'headline',
    title: both('MRR', 'MRR'),
    definition: both(
      '1 divided by the rank of the first relevant document, or 0 without one.',
      '1 divisé par le rang du premier document pertinent, ou 0 s’il n’y en a pas.',
    ),
  },
  {
    formula: RECALL_AT_100,
    role: 'headline',
    title: both('Recall@100', 'Rappel@100'),
    definition: both(
      'The share of a question’s relevant documents that are among the first 100.',
      'La part des documents pertinents d’une question qui figurent parmi les 100 premiers.',
    ),
  },
];
