import type { Explanation, ItemColumn } from '../../evaluation/explanation.js';
import { both } from '../../evaluation/language.js';
import type { GradedItem } from '../graded/item.js';
import type { GradedRules } from '../graded/rules.js';
import { JUDGMENTS } from './judgments.js';
import { COVERAGE, isOnFormerNugget, partsOf, SUPPORT } from './parts.js';
import { settingsIn } from './settings.js';

function column(en: string, fr: string, width: number, of: (item: GradedItem) => string | null): ItemColumn {
  return { title: both(en, fr), width, cell: ({ item }: Explanation<GradedItem>) => item && of(item) };
}

/** What judges do in a task of long answers. */
export const graded: GradedRules = {
  scales: () => [COVERAGE, SUPPORT],
  partsOf,
  isSetAside: isOnFormerNugget,
  sparse: { scale: COVERAGE.id, rest: 'none' },
  showsCopies: (rules) => settingsIn(rules).run_documents === 'shown',
  table: JUDGMENTS,
  itemColumns: () => [
    column('Nugget', 'Pépite', 12, ({ part }) => part),
    column('Document', 'Document', 18, ({ document }) => document),
    column('Nugget’s text, or sentence', 'Texte de la pépite, ou phrase', 60, ({ wording }) => wording),
  ],
  statementTitles: {
    [COVERAGE.id]: both(
      'Nugget: a fact to look for, in any words',
      'Pépite : un fait à chercher, quels que soient les mots',
    ),
    [SUPPORT.id]: both('Sentence', 'Phrase'),
  },
  instructions: [
    [
      both('Nuggets', 'Pépites'),
      both(
        'The statement is a nugget, and the text is an answer. Say whether the answer gives that fact, in any words.',
        'L’énoncé est une pépite, et le texte une réponse. Dites si la réponse donne ce fait, quels que soient ses mots.',
      ),
    ],
    [
      both('Citations', 'Citations'),
      both(
        'The statement is a sentence, and the text is the document that it cites. Say whether the document supports it. The Documents sheet has the whole document, and the answer around the sentence.',
        'L’énoncé est une phrase, et le texte le document qu’elle cite. Dites si le document l’étaye. La feuille Documents donne le document entier, et la réponse qui entoure la phrase.',
      ),
    ],
  ],
};
