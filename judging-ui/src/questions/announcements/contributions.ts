import i18next from 'i18next';
import type { Contributions } from '../../campaigns/slots';
import { AnnouncementsTab } from './AnnouncementsTab';
import { UnreadBanner } from './UnreadBanner';

export default {
  campaignTabs: [
    {
      path: 'announcements',
      order: 150,
      roles: ['organizer', 'participant'],
      label: () => i18next.t('announcements:tab'),
      Component: AnnouncementsTab,
    },
  ],
  banners: [{ order: 100, roles: ['participant'], Component: UnreadBanner }],
} satisfies Contributions;
