import type { Contributions } from '../../campaigns/slots';
import { QrelsImportCard } from './QrelsImportCard';

export default {
  judgingCards: [{ order: 700, when: ({ kind }) => kind === 'retrieval', Component: QrelsImportCard }],
} satisfies Contributions;
