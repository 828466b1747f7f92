import { hasLabels } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { KindRulesCard } from './cards';

export default {
  taskCards: [{ order: 100, when: (task) => !hasLabels(task), Component: KindRulesCard }],
} satisfies Contributions;
