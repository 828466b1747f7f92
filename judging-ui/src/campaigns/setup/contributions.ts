import i18next from 'i18next';
import type { Contributions } from '../slots';
import { CampaignSettingsTab } from './CampaignSettingsTab';
import { TaskSettingsTab } from './TaskSettingsTab';

const label = (): string => i18next.t('setup:tab');

export default {
  campaignTabs: [{ path: 'settings', order: 800, roles: ['organizer'], label, Component: CampaignSettingsTab }],
  taskTabs: [
    {
      path: 'settings',
      order: 900,
      roles: ['organizer'],
      label,
      Component: TaskSettingsTab,
      subpages: [{ path: ':page', Component: TaskSettingsTab }],
    },
  ],
} satisfies Contributions;
