import i18next from 'i18next';
import type { Contributions } from '../../campaigns/slots';
import { InconsistenciesPage } from './review/InconsistenciesPage';

export default {
  taskTabs: [
    {
      path: 'inconsistencies',
      order: 320,
      roles: ['adjudicator'],
      when: (task) => task.kind === 'qa' && task.mayAdjudicate,
      label: () => i18next.t('review:inconsistencies.title'),
      Component: InconsistenciesPage,
    },
  ],
} satisfies Contributions;
