import type { Contributions } from '../campaigns/slots';
import { ModelsLink } from './ModelsPage';

export default {
  judgingCards: [{ order: 900, roles: ['organizer'], Component: ModelsLink }],
} satisfies Contributions;
