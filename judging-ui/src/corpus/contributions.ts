import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
import { CorpusTab } from './CorpusTab';
import { SearchApiCard } from './SearchApiCard';

export default {
  taskTabs: [
    {
      path: 'corpus',
      order: 210,
      roles: ['organizer'],
      when: ({ hasDocuments }) => hasDocuments,
      label: () => i18next.t('corpus:tab'),
      Component: CorpusTab,
    },
  ],
  taskCards: [
    {
      order: 250,
      roles: ['participant'],
      when: ({ hasCorpus, timeline }) => hasCorpus && timeline.corpusReleased,
      Component: SearchApiCard,
    },
  ],
} satisfies Contributions;
