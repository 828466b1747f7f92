import i18next from 'i18next';
import type { Contributions } from '../slots';
import { PeopleTab } from './PeopleTab';
import { TeamTab } from './TeamTab';

export default {
  campaignTabs: [
    { path: 'people', order: 200, roles: ['organizer'], label: () => i18next.t('people:tab'), Component: PeopleTab },
    {
      path: 'team',
      order: 210,
      roles: ['participant'],
      label: () => i18next.t('people:ownTeam.tab'),
      Component: TeamTab,
    },
  ],
} satisfies Contributions;
