import { AdjudicateAction, JudgeAction } from './judging-actions';
import { RulesCard } from './RulesCard';
import type { Contributions } from './slots';
import { CorpusAction, DatesCard, DownloadsCard, GuidelinesCard } from './task-cards';

export default {
  taskCards: [
    { order: 100, Component: RulesCard },
    { order: 200, Component: GuidelinesCard, when: ({ guidelines }) => guidelines.trim() !== '' },
  ],
  taskSideCards: [
    { order: 100, Component: DatesCard },
    { order: 200, Component: DownloadsCard, roles: ['organizer', 'participant'] },
  ],
  taskActions: [
    {
      order: 50,
      Component: CorpusAction,
      roles: ['participant'],
      when: ({ hasCorpus, timeline }) => hasCorpus && timeline.phase === 'corpus',
    },
    { order: 200, Component: JudgeAction, roles: ['judge'] },
    { order: 300, Component: AdjudicateAction, roles: ['adjudicator'] },
  ],
} satisfies Contributions;
