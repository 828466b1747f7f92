import type { Contributions } from '../campaigns/slots';
import { OfflineWorkCard, OfflineWorkCardOfJudges } from './OfflineWorkCard';

export default {
  judgingCards: [{ order: 800, roles: ['organizer'], Component: OfflineWorkCardOfJudges }],
  taskCards: [{ order: 800, roles: ['judge'], when: (task) => !task.judgingEnded, Component: OfflineWorkCard }],
} satisfies Contributions;
