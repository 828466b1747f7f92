import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
import { PeopleTab } from './PeopleTab';

export default {
  campaignTabs: [
    { path: 'people', order: 200, roles: ['organizer'], label: () => i18next.t('people:tab'), Component: PeopleTab },
  ],
} satisfies Contributions;
