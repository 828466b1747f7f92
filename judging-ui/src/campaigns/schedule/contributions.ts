import i18next from 'i18next';
import type { Contributions } from '../slots';
import { ScheduleTab } from './ScheduleTab';

export default {
  taskTabs: [
    {
      path: 'schedule',
      order: 500,
      roles: ['organizer'],
      label: () => i18next.t('schedule:tab'),
      Component: ScheduleTab,
    },
  ],
} satisfies Contributions;
