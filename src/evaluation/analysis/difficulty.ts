import { groupBy, sum } from '../collections.js';
import type { Unit } from '../model.js';
import { pearson } from '../statistics/correlation.js';
import type { RunScores } from '../scores.js';

export interface QuestionDifficulty {
  question: string;
  unit: Unit;
  difficulty: number;
  /** Near 1 when the runs that do well on it are those that do well elsewhere. */
  discrimination: number | null;
  /** No run earns anything on it, whatever the verdicts to come. */
  unanswered: boolean;
}

/** `measures` must give each question one score a run: MRR and NIAP, for instance. */
export function difficultyOf(
  runs: readonly Pick<RunScores, 'byQuestion'>[],
  unit: Unit,
  measures: readonly string[],
): QuestionDifficulty[] {
  const points = runs.flatMap(({ byQuestion }) => {
    const own = byQuestion.filter((one) => one.unit === unit && measures.includes(one.measure) && one.value !== null);
    const total = sum(own, ({ value }) => value ?? 0);
    return own.map(({ question, value, upper }) => {
      const elsewhere = (total - (value ?? 0)) / Math.max(1, own.length - 1);
      return { question, value: value ?? 0, upper, elsewhere };
    });
  });
  return [...groupBy(points, ({ question }) => question)].map(([question, scores]) => ({
    question,
    unit,
    difficulty: 1 - sum(scores, ({ value }) => value) / scores.length,
    discrimination: pearson(scores.map(({ value, elsewhere }) => [value, elsewhere])),
    unanswered: scores.every(({ upper }) => upper === 0),
  }));
}
