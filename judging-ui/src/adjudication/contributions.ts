import i18next from 'i18next';
import { hasLabels } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { ClassesPage } from './ClassesPage';
import { InconsistenciesPage } from './InconsistenciesPage';
import { QuestionPage } from './QuestionPage';
import { QuestionsPage } from './QuestionsPage';
import { SamplePage } from './SamplePage';

export default {
  taskTabs: [
    {
      path: 'verdicts',
      order: 310,
      roles: ['adjudicator'],
      when: (task) => hasLabels(task) && task.mayAdjudicate,
      label: () => i18next.t('adjudication:tabs.verdicts'),
      Component: QuestionsPage,
      subpages: [
        { path: 'items', Component: QuestionPage },
        { path: 'classes', Component: ClassesPage },
      ],
    },
    {
      path: 'inconsistencies',
      order: 320,
      roles: ['adjudicator'],
      when: (task) => hasLabels(task) && task.mayAdjudicate,
      label: () => i18next.t('adjudication:tabs.inconsistencies'),
      Component: InconsistenciesPage,
    },
    {
      path: 'sample',
      order: 330,
      roles: ['adjudicator'],
      when: (task) => hasLabels(task) && task.mayAdjudicate,
      label: () => i18next.t('adjudication:tabs.sample'),
      Component: SamplePage,
    },
  ],
} satisfies Contributions;
