import type { Contributions } from '../slots';
import { ArchivedBanner } from './ArchivedBanner';

export default {
  banners: [{ order: 0, Component: ArchivedBanner, when: ({ archived }) => archived }],
} satisfies Contributions;
