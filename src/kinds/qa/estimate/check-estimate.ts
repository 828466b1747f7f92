import type { EstimateCheck } from '../../../evaluation/analysis/reliability.js';
import { memoize, sum } from '../../../evaluation/collections.js';
import { textKey } from '../../../evaluation/keys.js';
import { looseKey } from '../../../evaluation/loose-key.js';
import { kendallTau } from '../../../evaluation/statistics/correlation.js';
import { mainSeries } from '../analysis/main-scores.js';
import { soleTeams } from '../analysis/reusability.js';
import { type AnswersInput, type Item, itemKeyer } from '../item.js';
import { entersUnit, type QaTask } from '../scoring/judged.js';
import { Estimator } from './estimator.js';
import type { PatternTest } from './evidence.js';
import { expectedScore } from './expected-score.js';

/** Estimates each team's runs without the verdicts that only that team called for, against their official scores. */
export function checkEstimate(
  input: AnswersInput,
  task: QaTask,
  teamOf: (run: string) => string,
  matchesPattern?: PatternTest,
): EstimateCheck[] {
  const { rules, language } = input.setup;
  if (new Set(task.runs.map(({ id }) => teamOf(id))).size < 2) return [];
  const keyOfText = rules.judging.matching === 'loose' ? (text: string): string => looseKey(text, language) : textKey;
  const soleTeamOf = soleTeams(task, teamOf, itemKeyer(input.questions, keyOfText));
  const estimator = new Estimator(input, matchesPattern);
  const chanceWithout = memoize((team: string) => estimator.calibrate((item) => soleTeamOf(item) !== team));

  return mainSeries(task.questions, rules).flatMap(({ unit, measure, questions, scoreOf }) => {
    const runs = task.runs
      .filter((run) => entersUnit(run, unit))
      .map((run) => {
        const team = teamOf(run.id);
        const forgets = (item: Item): boolean => soleTeamOf(item) === team;
        const guess = { unit, credit: rules.credit, chanceOf: chanceWithout(team), forgets };
        const official = scoreOf((question) => run.byQuestion.get(question));
        return { id: run.id, official, estimate: expectedScore(questions, run, guess) };
      });
    if (runs.length === 0) return [];
    const errors = runs.map(({ official, estimate }) => Math.abs(official - estimate));
    const tau = kendallTau(runs.map(({ official, estimate }) => [official, estimate]));
    return {
      unit,
      measure,
      runs,
      meanError: sum(errors, Number) / runs.length,
      largestError: Math.max(...errors),
      tau,
    };
  });
}
