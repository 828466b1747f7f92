import type { Contributions } from '../campaigns/slots';
import { GraderCard } from './GraderCard';

export default {
  modelCards: [{ order: 200, Component: GraderCard }],
} satisfies Contributions;
