import i18next from 'i18next';
import { isJudged } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { LazyJudgingTab } from './LazyJudgingTab';

export default {
  taskTabs: [
    {
      path: 'judging',
      order: 300,
      roles: ['organizer'],
      when: isJudged,
      label: () => i18next.t('campaigns:tabs.judging'),
      Component: LazyJudgingTab,
    },
  ],
} satisfies Contributions;
