import type { Explanation } from '../../evaluation/explanation.js';
import { both } from '../../evaluation/language.js';
import type { GradedItem } from '../graded/item.js';
import type { GradedRules } from '../graded/rules.js';
import { BETWEEN_NUMBERS, isFormer, partsOf, resolve, scalesIn } from './items.js';
import { JUDGMENTS } from './judgments.js';

/** What judges do in a task of ratings. */
export const graded: GradedRules = {
  scales: scalesIn,
  partsOf,
  resolve,
  gradesFor: ({ wording }) => wording?.split(BETWEEN_NUMBERS) ?? [],
  isSetAside: (item, _question, rules) => isFormer(item, rules),
  table: JUDGMENTS,
  itemColumns: () => [
    {
      title: both('Criterion', 'Critère'),
      width: 18,
      cell: ({ item }: Explanation<GradedItem>) => item?.scale ?? null,
    },
  ],
  instructions: [
    [
      both('Ratings', 'Notes'),
      both(
        'The text is an answer, and it has one row for each criterion. Rate it on that criterion alone.',
        'Le texte est une réponse, qui a une ligne par critère. Notez-la sur ce seul critère.',
      ),
    ],
  ],
};
