import i18next from 'i18next';
import { organizes } from '../campaigns/scope';
import type { Contributions } from '../campaigns/slots';
import { ResultsAction } from './ResultsAction';
import { ResultsTab } from './ResultsTab';
import { RunScoresPage } from './RunScoresPage';

export default {
  campaignTabs: [
    {
      path: 'results',
      order: 100,
      label: () => i18next.t('results:tab'),
      Component: ResultsTab,
      subpages: [{ path: ':task/:run', Component: RunScoresPage }],
    },
  ],
  taskActions: [
    {
      order: 400,
      when: (task) => organizes(task) || task.timeline.phase === 'closed',
      Component: ResultsAction,
      onlyReads: true,
    },
  ],
} satisfies Contributions;
