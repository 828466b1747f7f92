import type { Contributions } from '../../campaigns/slots';
import { GradeImportCard } from './GradeImportCard';

export default {
  judgingCards: [{ order: 700, when: ({ itemType }) => itemType?.form === 'grades', Component: GradeImportCard }],
} satisfies Contributions;
