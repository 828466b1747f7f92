import { hasLabels } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { KindRulesCard } from './cards';
import { VoteImportCard } from './uploads';

export default {
  taskCards: [{ order: 100, when: (task) => !hasLabels(task), Component: KindRulesCard }],
  judgingCards: [{ order: 700, when: ({ judging }) => judging === 'ballots', Component: VoteImportCard }],
} satisfies Contributions;
