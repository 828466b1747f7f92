import i18next from 'i18next';
import { hasVerdicts } from '../../campaigns/scope';
import type { Contributions } from '../../campaigns/slots';
import { QuestionPage } from './QuestionPage';
import { QuestionsPage } from './QuestionsPage';
import { SamplePage } from './SamplePage';

export default {
  taskTabs: [
    {
      path: 'verdicts',
      order: 310,
      roles: ['adjudicator'],
      when: (task) => hasVerdicts(task) && task.mayAdjudicate,
      label: () => i18next.t('adjudication:tabs.verdicts'),
      Component: QuestionsPage,
      subpages: [{ path: ':page', Component: QuestionPage }],
    },
    {
      path: 'sample',
      order: 330,
      roles: ['adjudicator'],
      when: (task) => hasVerdicts(task) && task.mayAdjudicate,
      label: () => i18next.t('adjudication:tabs.sample'),
      Component: SamplePage,
    },
  ],
} satisfies Contributions;
