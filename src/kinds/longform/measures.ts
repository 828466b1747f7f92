import { meanOf, ratio, sum } from '../../evaluation/collections.js';
import { both } from '../../evaluation/language.js';
import type { Nugget } from '../../evaluation/model.js';
import type { MeasureInfo } from '../../evaluation/scores.js';
import { measure } from '../plain/scores.js';

/** One answer, with what each of its verdicts is worth: 1, 0.5 or 0. */
export interface Worths {
  nuggets: readonly (Nugget & { worth: number })[];
  /** For each sentence, its citations. */
  sentences: readonly (readonly number[])[];
  /** Those that are not white space. */
  characters: number;
}

export interface LongformMeasure extends MeasureInfo {
  /** The verdicts that it reads: on nuggets, on the first citation of each sentence, or on all citations. */
  reads: 'nuggets' | 'first' | 'all';
  of(answer: Worths): number;
}

/** TREC allows an answer this many characters for each nugget that it gives. */
const ALLOWANCE = 100;
/** Recall counts 3 times as much as precision. */
const BETA = 3;

type Judged = Worths['nuggets'];

const vital = (nuggets: Judged): Judged => nuggets.filter(({ importance }) => importance === 'vital');
const strictShare = (nuggets: Judged): number => meanOf(nuggets, ({ worth }) => Math.floor(worth)) ?? 0;
const share = (nuggets: Judged): number => meanOf(nuggets, ({ worth }) => worth) ?? 0;

function recallOf(nuggets: Judged): number {
  if (nuggets.every(({ weight }) => weight === undefined)) return strictShare(vital(nuggets));
  const weightOf = ({ weight, importance }: Nugget): number => weight ?? Number(importance === 'vital');
  const found = sum(nuggets, (nugget) => Math.floor(nugget.worth) * weightOf(nugget));
  return ratio(found, sum(nuggets, weightOf)) ?? 0;
}

function fScore({ nuggets, characters }: Worths): number {
  const recall = recallOf(nuggets);
  if (recall === 0) return 0;
  const precision = Math.min(1, (ALLOWANCE * sum(nuggets, ({ worth }) => Math.floor(worth))) / characters);
  return ((BETA ** 2 + 1) * precision * recall) / (BETA ** 2 * precision + recall);
}

type SentenceWorth = (citations: readonly number[]) => number;

const firstCitation: SentenceWorth = ([first = 0]) => first;
const allCitations: SentenceWorth = (citations) => meanOf(citations, Number) ?? 0;

function citationPrecision({ sentences }: Worths, worthOf: SentenceWorth): number {
  const citing = sentences.filter((citations) => citations.length > 0);
  return meanOf(citing, worthOf) ?? 0;
}

const citationRecall = ({ sentences }: Worths, worthOf: SentenceWorth): number => meanOf(sentences, worthOf) ?? 0;

export const MEASURES: readonly LongformMeasure[] = [
  {
    ...measure(
      'nuggets_vital_strict',
      'main',
      both('Vital nuggets', 'Pépites essentielles'),
      both(
        'The share of a question’s vital nuggets that the answer gives in full, averaged over the questions that have nuggets. No answer counts 0.',
        'La part des pépites essentielles d’une question que la réponse donne en entier, en moyenne sur les questions qui ont des pépites. Une absence de réponse vaut 0.',
      ),
    ),
    reads: 'nuggets',
    of: ({ nuggets }) => strictShare(vital(nuggets)),
  },
  {
    ...measure(
      'citation_precision',
      'main',
      both('Citation precision', 'Précision des citations'),
      both(
        'Among the sentences that cite, the share that their first document supports. Partial support counts half. An answer that cites nothing counts 0.',
        'Parmi les phrases qui citent, la part de celles que leur premier document étaye. Un appui partiel compte pour moitié. Une réponse qui ne cite rien vaut 0.',
      ),
    ),
    reads: 'first',
    of: (answer) => citationPrecision(answer, firstCitation),
  },
  {
    ...measure(
      'nuggets_all',
      'headline',
      both('All nuggets, with partial credit', 'Toutes les pépites, avec crédit partiel'),
      both(
        'The share of all a question’s nuggets that the answer gives. One that is partly given counts half.',
        'La part de toutes les pépites d’une question que donne la réponse. Une pépite donnée en partie compte pour moitié.',
      ),
    ),
    reads: 'nuggets',
    of: ({ nuggets }) => share(nuggets),
  },
  {
    ...measure(
      'citation_recall',
      'headline',
      both('Citation recall', 'Rappel des citations'),
      both(
        'Among all the sentences, the share that their first document supports. Partial support counts half, and a sentence that cites nothing counts 0.',
        'Parmi toutes les phrases, la part de celles que leur premier document étaye. Un appui partiel compte pour moitié, et une phrase qui ne cite rien vaut 0.',
      ),
    ),
    reads: 'first',
    of: (answer) => citationRecall(answer, firstCitation),
  },
  {
    ...measure(
      'nuggets_vital',
      'other',
      both('Vital nuggets, with partial credit', 'Pépites essentielles, avec crédit partiel'),
      both(
        'The share of the vital nuggets that the answer gives. One that is partly given counts half.',
        'La part des pépites essentielles que donne la réponse. Une pépite donnée en partie compte pour moitié.',
      ),
    ),
    reads: 'nuggets',
    of: ({ nuggets }) => share(vital(nuggets)),
  },
  {
    ...measure(
      'nuggets_all_strict',
      'other',
      both('All nuggets', 'Toutes les pépites'),
      both(
        'The share of all the nuggets, vital or not, that the answer gives in full.',
        'La part de toutes les pépites, essentielles ou non, que la réponse donne en entier.',
      ),
    ),
    reads: 'nuggets',
    of: ({ nuggets }) => strictShare(nuggets),
  },
  {
    ...measure(
      'nugget_f3',
      'other',
      both('Nugget F3', 'F3 des pépites'),
      both(
        'From TREC QA. Recall is the share of the vital nuggets, or of the weights, that is given in full. Precision falls once the answer has more than 100 characters for each nugget given. Recall counts three times as much.',
        'Mesure de TREC QA. Le rappel est la part des pépites essentielles, ou des poids, donnée en entier. La précision baisse dès que la réponse dépasse 100 caractères par pépite donnée. Le rappel compte trois fois plus.',
      ),
    ),
    reads: 'nuggets',
    of: fScore,
  },
  {
    ...measure(
      'citation_precision_all',
      'other',
      both('Citation precision, all citations', 'Précision des citations, toutes comprises'),
      both(
        'As citation precision, a sentence being worth the mean of all its citations.',
        'Comme la précision des citations, une phrase valant la moyenne de toutes ses citations.',
      ),
    ),
    reads: 'all',
    of: (answer) => citationPrecision(answer, allCitations),
  },
  {
    ...measure(
      'citation_recall_all',
      'other',
      both('Citation recall, all citations', 'Rappel des citations, toutes comprises'),
      both(
        'As citation recall, a sentence being worth the mean of all its citations.',
        'Comme le rappel des citations, une phrase valant la moyenne de toutes ses citations.',
      ),
    ),
    reads: 'all',
    of: (answer) => citationRecall(answer, allCitations),
  },
];

export const LENGTH = measure(
  'answer_words',
  'other',
  both('Words in an answer', 'Mots par réponse'),
  both('The mean length of the run’s answers, in words.', 'La longueur moyenne des réponses du run, en mots.'),
);
