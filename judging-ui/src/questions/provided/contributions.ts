import { organizes } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { OrganizerCard } from './OrganizerCard';
import { TeamCard } from './TeamCard';

export default {
  taskCards: [{ order: 160, roles: ['organizer'], when: ({ hasCorpus }) => hasCorpus, Component: OrganizerCard }],
  taskSideCards: [
    {
      order: 210,
      roles: ['participant'],
      when: (task) => task.hasCorpus && task.timeline.questionsReleased && !organizes(task),
      Component: TeamCard,
    },
  ],
} satisfies Contributions;
