import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
import { FormatCard } from './FormatCard';
import { takesUploads } from './queries';
import { RunsTab } from './RunsTab';
import { UploadAction } from './UploadAction';

export default {
  taskTabs: [
    {
      path: 'runs',
      order: 100,
      roles: ['organizer', 'participant'],
      label: () => i18next.t('runs:tab'),
      Component: RunsTab,
    },
  ],
  taskCards: [{ order: 150, roles: ['participant'], Component: FormatCard }],
  taskActions: [{ order: 100, roles: ['participant'], when: takesUploads, Component: UploadAction }],
} satisfies Contributions;
