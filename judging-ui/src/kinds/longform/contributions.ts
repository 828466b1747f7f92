import type { Contributions } from '../../campaigns/slots';
import { GradeImportCard } from '../graded/GradeImportCard';

export default {
  judgingCards: [{ order: 700, when: ({ kind }) => kind === 'longform', Component: GradeImportCard }],
} satisfies Contributions;
