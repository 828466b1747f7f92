import i18next from 'i18next';
import { isJudged } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { JudgingTab } from './JudgingTab';

export default {
  taskTabs: [
    {
      path: 'judging',
      order: 300,
      roles: ['organizer'],
      when: isJudged,
      label: () => i18next.t('campaigns:tabs.judging'),
      Component: JudgingTab,
    },
  ],
} satisfies Contributions;
