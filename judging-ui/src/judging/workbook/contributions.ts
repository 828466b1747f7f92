import { isJudged } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { OfflineWorkCard, OfflineWorkCardOfJudges } from './OfflineWorkCard';

export default {
  judgingCards: [{ order: 800, roles: ['organizer'], when: isJudged, Component: OfflineWorkCardOfJudges }],
  taskCards: [
    { order: 800, roles: ['judge'], when: (task) => isJudged(task) && !task.judgingEnded, Component: OfflineWorkCard },
  ],
} satisfies Contributions;
