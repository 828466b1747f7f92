import type { Contributions } from '../../campaigns/slots';
import { VoteImportCard } from '../uploads';

export default {
  judgingCards: [{ order: 700, when: ({ itemType }) => itemType?.form === 'ballots', Component: VoteImportCard }],
} satisfies Contributions;
