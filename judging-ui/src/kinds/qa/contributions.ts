import i18next from 'i18next';
import { hasLabels } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { InconsistenciesPage } from './review/InconsistenciesPage';

export default {
  taskTabs: [
    {
      path: 'inconsistencies',
      order: 320,
      roles: ['adjudicator'],
      when: (task) => hasLabels(task) && task.mayAdjudicate,
      label: () => i18next.t('review:inconsistencies.title'),
      Component: InconsistenciesPage,
    },
  ],
} satisfies Contributions;
