import i18next from 'i18next';
import type { Contributions } from '../campaigns/slots';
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
  taskActions: [
    { order: 100, roles: ['participant'], when: ({ timeline }) => timeline.phase === 'open', Component: UploadAction },
  ],
} satisfies Contributions;
