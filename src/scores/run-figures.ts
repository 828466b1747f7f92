import type { ValuedTask } from '../evaluation/judged-task.js';
import { aggregatesOf, leadScore } from '../evaluation/leaderboard.js';
import type { TaskSetup } from '../evaluation/rules.js';
import { hasPrivatePart, publicPart } from '../evaluation/split.js';
import { hasJudges, scoresOf } from '../kinds/index.js';
import type { RunFigures, ScoredRun } from './run-scores.store.js';
import type { ScoreSummary } from './task-scores.store.js';

/** Where people judge, an official run is on no leaderboard, and its team sees its scores only in a publication. */
function isShownLive({ standing }: Pick<ScoredRun, 'standing'>, kind: string, { rules }: TaskSetup): boolean {
  return standing !== 'official' || !hasJudges({ kind, rules });
}

/** Scores some runs on all the questions, and again on the public ones if any is private. `task` holds their values. */
export function scoreForStorage(
  kind: string,
  group: readonly Pick<ScoredRun, 'id' | 'standing'>[],
  task: ValuedTask,
  setup: TaskSetup,
): { summary: ScoreSummary; figures: RunFigures[] } {
  const whole = scoresOf(kind, task, setup);
  const shown = hasPrivatePart(task) ? scoresOf(kind, publicPart(task), setup) : whole;
  const { runs, ...summary } = whole;
  const live = new Set(group.filter((run) => isShownLive(run, kind, setup)).map(({ id }) => id));
  const figures = runs.map(({ id, scores }) => {
    if (!live.has(id)) return { id, scores, publicScores: [], publicLead: null };
    const publicScores = aggregatesOf(shown.runs.find((run) => run.id === id)?.scores ?? [], shown.measures);
    return {
      id,
      scores,
      publicScores,
      publicLead: leadScore(publicScores, shown.measures, setup.rules)?.value ?? null,
    };
  });
  return { summary, figures };
}
