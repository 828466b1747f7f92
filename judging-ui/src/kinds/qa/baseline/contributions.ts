import type { Contributions } from '../../../campaigns/slots';
import { BaselineCard } from './BaselineCard';

export default {
  runCards: [
    { order: 100, roles: ['organizer'], when: (task) => task.kind === 'qa' && task.hasCorpus, Component: BaselineCard },
  ],
} satisfies Contributions;
