import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
import { AppealsAction } from './AppealsAction';
import { AppealsTab } from './AppealsTab';
import { CasePage } from './CasePage';

export default {
  taskTabs: [
    {
      path: 'appeals',
      order: 350,
      roles: ['organizer', 'participant', 'adjudicator'],
      when: ({ timeline }) => timeline.questionsReleased,
      label: () => i18next.t('appeals:tab'),
      Component: AppealsTab,
      subpages: [{ path: ':appeal', Component: CasePage }],
    },
  ],
  taskActions: [{ order: 250, roles: ['adjudicator'], Component: AppealsAction }],
} satisfies Contributions;
