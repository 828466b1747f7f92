import type { Contributions } from '../campaigns/slots';
import { PracticeCard } from './PracticeCard';

export default { judgingCards: [{ order: 100, Component: PracticeCard }] } satisfies Contributions;
