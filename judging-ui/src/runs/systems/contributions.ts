import type { Contributions } from '../../campaigns/slots';
import { SystemsCard } from './SystemsCard';

export default {
  runCards: [{ order: 110, roles: ['organizer'], Component: SystemsCard }],
} satisfies Contributions;
