import i18next from 'i18next';
import type { Contributions } from '../../campaigns/slots';
import { BaselineCard } from './BaselineCard';
import { InconsistenciesPage } from './review/InconsistenciesPage';

export default {
  taskTabs: [
    {
      path: 'inconsistencies',
      order: 320,
      roles: ['adjudicator'],
      when: (task) => task.kind === 'qa' && task.mayAdjudicate,
      label: () => i18next.t('qa:inconsistencies.title'),
      Component: InconsistenciesPage,
    },
  ],
  runCards: [
    { order: 100, roles: ['organizer'], when: (task) => task.kind === 'qa' && task.hasCorpus, Component: BaselineCard },
  ],
} satisfies Contributions;
