import type { Contributions } from '../../campaigns/slots';
import { GradeImportCard } from '../graded/GradeImportCard';

export default {
  judgingCards: [{ order: 700, when: ({ kind }) => kind === 'rating', Component: GradeImportCard }],
} satisfies Contributions;
