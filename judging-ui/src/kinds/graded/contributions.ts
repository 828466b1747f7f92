import type { Contributions } from '../../campaigns/slots';
import { GradeImportCard } from './GradeImportCard';

// Retrieval has a card of its own, which also speaks of qrels.
export default {
  judgingCards: [
    {
      order: 700,
      when: ({ itemType, kind }) => itemType?.form === 'grades' && kind !== 'retrieval',
      Component: GradeImportCard,
    },
  ],
} satisfies Contributions;
