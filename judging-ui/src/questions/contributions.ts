import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
import { QuestionsTab } from './QuestionsTab';

export default {
  taskTabs: [
    {
      path: 'questions',
      order: 200,
      roles: ['organizer', 'participant'],
      label: () => i18next.t('questions:tab'),
      Component: QuestionsTab,
    },
  ],
} satisfies Contributions;
