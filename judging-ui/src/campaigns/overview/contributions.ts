import i18next from 'i18next';
import { organizes } from '../scope';
import type { Contributions } from '../slots';
import { AuditTab } from './AuditTab';
import { OrganizerHome } from './OrganizerHome';

export default {
  campaignTabs: [
    {
      path: 'audit-log',
      order: 900,
      roles: ['organizer'],
      label: () => i18next.t('overview:audit.tab'),
      Component: AuditTab,
    },
  ],
  campaignCards: [{ order: -100, when: ({ tasks }) => tasks.some(organizes), Component: OrganizerHome }],
} satisfies Contributions;
