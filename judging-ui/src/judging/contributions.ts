import i18next from 'i18next';
import { hasVerdicts, isJudged, type Task } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { ModelsPage } from '../models/ModelsPage';
import { QuestionPage } from './adjudication/QuestionPage';
import { QuestionsPage } from './adjudication/QuestionsPage';
import { SamplePage } from './adjudication/SamplePage';
import { PracticeCard } from './practice/PracticeCard';
import { JudgingTab } from './supervision/JudgingTab';
import { OfflineWorkCard, OfflineWorkCardOfJudges } from './workbook/OfflineWorkCard';

const adjudicates = (task: Task): boolean => hasVerdicts(task) && task.mayAdjudicate;

export default {
  taskTabs: [
    {
      path: 'judging',
      order: 300,
      roles: ['organizer'],
      when: isJudged,
      label: () => i18next.t('campaigns:tabs.judging'),
      Component: JudgingTab,
      subpages: [{ path: 'models', Component: ModelsPage }],
    },
    {
      path: 'verdicts',
      order: 310,
      roles: ['adjudicator'],
      when: adjudicates,
      label: () => i18next.t('adjudication:tabs.verdicts'),
      Component: QuestionsPage,
      subpages: [{ path: ':page', Component: QuestionPage }],
    },
    {
      path: 'sample',
      order: 330,
      roles: ['adjudicator'],
      when: adjudicates,
      label: () => i18next.t('adjudication:tabs.sample'),
      Component: SamplePage,
    },
  ],
  judgingCards: [
    { order: 100, when: isJudged, Component: PracticeCard },
    { order: 800, roles: ['organizer'], when: isJudged, Component: OfflineWorkCardOfJudges },
  ],
  taskCards: [
    { order: 800, roles: ['judge'], when: (task) => isJudged(task) && !task.judgingEnded, Component: OfflineWorkCard },
  ],
} satisfies Contributions;
