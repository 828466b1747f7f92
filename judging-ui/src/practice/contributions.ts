import { hasLabels } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { PracticeCard } from './PracticeCard';

export default { judgingCards: [{ order: 100, when: hasLabels, Component: PracticeCard }] } satisfies Contributions;
