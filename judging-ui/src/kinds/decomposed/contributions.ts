import type { Contributions } from '../../campaigns/slots';
import { Concepts } from './Concepts';

export default {
  questionFileCards: [{ order: 100, when: ({ kind }) => kind === 'decomposed', Component: Concepts }],
} satisfies Contributions;
