import i18next from 'i18next';
import { organizes, type Task } from '../../../campaigns/scope';
import type { Contributions } from '../../../campaigns/slots';
import { NuggetsAction } from './NuggetsAction';
import { NuggetsTab } from './NuggetsTab';

function mayWrite(task: Task): boolean {
  const { kind, judgingEnded, timeline } = task;
  const judgesMay = !judgingEnded && (timeline.phase === 'open' || timeline.phase === 'closed');
  return kind === 'longform' && (organizes(task) || judgesMay);
}

export default {
  taskTabs: [
    {
      path: 'nuggets',
      order: 205,
      roles: ['organizer', 'judge'],
      when: mayWrite,
      label: () => i18next.t('nuggets:tab'),
      Component: NuggetsTab,
    },
  ],
  taskActions: [{ order: 250, roles: ['organizer', 'judge'], when: mayWrite, Component: NuggetsAction }],
} satisfies Contributions;
