import { hasLabels } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { OfflineWorkCard, OfflineWorkCardOfJudges } from './OfflineWorkCard';

export default {
  judgingCards: [{ order: 800, roles: ['organizer'], when: hasLabels, Component: OfflineWorkCardOfJudges }],
  taskCards: [
    { order: 800, roles: ['judge'], when: (task) => hasLabels(task) && !task.judgingEnded, Component: OfflineWorkCard },
  ],
} satisfies Contributions;
