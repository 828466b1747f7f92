import type { Contributions } from '../../campaigns/slots';
import { VoteImportCard } from '../uploads';

export default {
  judgingCards: [{ order: 700, when: ({ judging }) => judging === 'ballots', Component: VoteImportCard }],
} satisfies Contributions;
