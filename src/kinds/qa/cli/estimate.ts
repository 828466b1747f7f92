import type { Estimate, Estimates } from '../../../cli/offline/package/estimate.js';
import { isOf } from '../../../outputs/workbook/series.js';
import { mainSeries } from '../analysis/main-scores.js';
import { checkEstimate } from '../estimate/check-estimate.js';
import { estimatorOf } from '../estimate/estimator.js';
import type { PatternTest } from '../estimate/evidence.js';
import { expectedScore } from '../estimate/expected-score.js';
import type { AnswersInput } from '../item.js';
import type { QaTask } from '../scoring/judged.js';
import { loadPatterns } from './score-patterns.js';

/** Patterns change the estimate, so the package's own check then no longer holds. */
function checksOf(opened: Parameters<Estimate>[0], input: AnswersInput, matches?: PatternTest): Estimates['checks'] {
  const stored = opened.results?.estimate_check.filter(({ task }) => task === opened.id) ?? [];
  if (stored.length > 0 && !matches) return stored.map(({ task, ...check }) => check);
  const own = { ...input, judgments: input.judgments.filter(({ later }) => !later) };
  const judged = opened.judged as QaTask;
  const task = { ...judged, runs: judged.runs.filter(({ id }) => opened.official.has(id)) };
  return checkEstimate(own, task, (run) => opened.teams.get(run) ?? run, matches).map(
    ({ unit, measure, meanError, largestError, tau }) => ({
      unit,
      measure,
      mean_error: meanError,
      largest_error: largestError,
      tau,
    }),
  );
}

export const estimate: Estimate = async (opened, { patterns: file, caseSensitive }, problems) => {
  const input = opened.input as AnswersInput;
  const judged = opened.judged as QaTask;
  const { rules } = input.setup;
  const patterns =
    file === undefined ? undefined : await loadPatterns({ patterns: file, caseSensitive }, input.questions, problems);
  const matches: PatternTest | undefined =
    patterns && ((question, text): boolean => patterns.some((one) => one.question === question && one.matches(text)));
  const chanceOf = estimatorOf(input, matches);
  const series = mainSeries(rules);
  return {
    of(id, score) {
      const run = judged.runs.find((one) => one.id === id);
      const own = series.find((one) => isOf(one, score));
      const questions = own ? judged.questions.filter(own.covers) : [];
      if (!run || !own || questions.length === 0) return undefined;
      return expectedScore(questions, run, { unit: own.unit, credit: rules.credit, chanceOf });
    },
    checks: checksOf(opened, input, matches),
  };
};
