import { isJudged } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { PracticeCard } from './PracticeCard';

export default { judgingCards: [{ order: 100, when: isJudged, Component: PracticeCard }] } satisfies Contributions;
