import i18next from 'i18next';
import { hasVerdicts } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { AppealsAction } from './AppealsAction';
import { AppealsTab } from './AppealsTab';
import { CasePage } from './CasePage';

export default {
  taskTabs: [
    {
      path: 'appeals',
      order: 350,
      roles: ['organizer', 'participant', 'adjudicator'],
      when: (task) =>
        hasVerdicts(task) &&
        task.timeline.questionsReleased &&
        (task.mayAdjudicate || task.roles.includes('organizer') || task.roles.includes('participant')),
      label: () => i18next.t('appeals:tab'),
      Component: AppealsTab,
      subpages: [{ path: ':appeal', Component: CasePage }],
    },
  ],
  taskActions: [
    {
      order: 250,
      roles: ['adjudicator'],
      when: (task) => hasVerdicts(task) && task.mayAdjudicate,
      Component: AppealsAction,
    },
  ],
} satisfies Contributions;
