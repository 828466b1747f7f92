import type { Explanation } from '../../evaluation/explanation.js';
import { both } from '../../evaluation/language.js';
import { vocabulary } from '../../formats/table/columns.js';
import { parseDecimal } from '../../formats/values.js';
import type { GradedItem } from '../graded/item.js';
import type { GradedRules, GradeTable } from '../graded/rules.js';
import { DOCUMENT_WORDS, QRELS, TOPIC_WORDS } from './field-files.js';
import { RELEVANCE, scaleOf } from './scale.js';
import { poolDepth, settingsIn } from './settings.js';

function itemOf(question: string, document: string): GradedItem {
  return { question, scale: RELEVANCE, answer: null, document, part: null, wording: null };
}

const JUDGMENTS: GradeTable = {
  columns: ['question', 'document', 'judge', 'label'],
  ownColumns: ['document'],
  dialects: [QRELS],
  synonyms: vocabulary({ question: TOPIC_WORDS, document: DOCUMENT_WORDS, label: 'relevance, rel, pertinence, score' }),
  standsAlone: () => true,
  itemsIn(row, { question }) {
    const document = row.requiredId('document');
    return document === null ? [] : [itemOf(question.id, document)];
  },
  cellsOf: ({ document }) => ({ document }),
  gradeOffScale(label) {
    const number = parseDecimal(label);
    return Number.isSafeInteger(number) ? String(number) : null;
  },
};

/** What judges do in a task of retrieval. */
export const graded: GradedRules = {
  scales: (rules) => [scaleOf(settingsIn(rules).grades)],
  partsOf({ question, rank, document }, _question, setup) {
    if (document === null) return [];
    return [{ id: RELEVANCE, item: itemOf(question, document), statement: null, isUnpooled: rank > poolDepth(setup) }];
  },
  table: JUDGMENTS,
  itemColumns: () => [
    {
      title: both('Document', 'Document'),
      width: 24,
      cell: ({ item }: Explanation<GradedItem>) => item && item.document,
    },
  ],
  instructions: [
    [
      both('Documents', 'Documents'),
      both(
        'The text is a document. Say how relevant it is to the question. The Documents sheet has the whole of it.',
        'Le texte est un document. Dites à quel point il est pertinent pour la question. La feuille Documents le donne en entier.',
      ),
    ],
  ],
};
