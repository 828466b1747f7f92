import type { Contributions } from '../../campaigns/slots';
import { LicenceCard } from './LicenceCard';

export default {
  taskCards: [
    { order: 90, roles: ['organizer', 'participant'], when: ({ hasCorpus }) => hasCorpus, Component: LicenceCard },
  ],
} satisfies Contributions;
