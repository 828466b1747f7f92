import { attemptOf } from '../scoring/attempt.js';
import { entersUnit, type QaTask } from '../scoring/judged.js';
import type { Label } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import type { RunProfile } from '../../kind-results.js';

export type QaProfile = RunProfile & {
  /** How many questions have their first credited response at rank 1, 2, and so on. Lists are left out. */
  firstCorrect: number[];
  noneCorrect: number;
  /** Where that rank depends on a verdict still to come. */
  undecided: number;
  labels: Record<Label | 'unjudged', number>;
};

/** Beyond this rank, the counts go together in the last one. */
const MOST_RANKS = 20;

export function profilesOf({ questions, runs }: QaTask, { rules }: TaskSetup): QaProfile[] {
  const { units, credit, maxAnswers } = rules;
  const depth = Math.min(MOST_RANKS, Math.max(maxAnswers.factual, maxAnswers.definition));
  return runs.flatMap((run) =>
    units
      .filter((unit) => entersUnit(run, unit))
      .map((unit) => {
        const labels = { correct: 0, inexact: 0, unsupported: 0, incorrect: 0, unjudged: 0 };
        const firsts: (number | null)[] = [];
        for (const judged of questions) {
          const responses = run.byQuestion.get(judged.question.id) ?? [];
          for (const { units: given } of responses) if (given[unit]) labels[given[unit].label ?? 'unjudged'] += 1;
          if (judged.question.type === 'list') continue;
          const [least, most] = (['lower', 'upper'] as const).map(
            (bound) => attemptOf(judged, responses, unit, credit, bound).hits[0] ?? 0,
          );
          firsts.push(least === most ? Math.min(depth, least ?? 0) : null);
        }
        const count = (rank: number | null): number => firsts.filter((first) => first === rank).length;
        const firstCorrect = Array.from({ length: depth }, (_, index) => count(index + 1));
        return { run: run.id, unit, firstCorrect, noneCorrect: count(0), undecided: count(null), labels };
      }),
  );
}
