import { AdjudicateAction, JudgeAction, SpecialistNeeded } from './judging-actions';
import { RulesCard } from './RulesCard';
import { hasVerdicts, isJudged } from './scope';
import type { Contributions } from './slots';
import { CorpusAction, DatesCard, DownloadsCard, GuidelinesCard } from './task-cards';

export default {
  taskCards: [
    {
      order: 50,
      Component: SpecialistNeeded,
      roles: ['adjudicator'],
      when: (task) => hasVerdicts(task) && !task.mayAdjudicate,
    },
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
      onlyReads: true,
      roles: ['participant'],
      when: ({ hasCorpus, timeline }) => hasCorpus && timeline.phase === 'corpus',
    },
    { order: 200, Component: JudgeAction, roles: ['judge'], when: isJudged },
    {
      order: 300,
      Component: AdjudicateAction,
      roles: ['adjudicator'],
      when: (task) => hasVerdicts(task) && task.mayAdjudicate,
    },
  ],
} satisfies Contributions;
