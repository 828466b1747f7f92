import type { Reliability } from '../../../evaluation/analysis/reliability.js';
import { checkEstimate } from '../estimate/check-estimate.js';
import { judgeResponses } from '../scoring/judge-responses.js';
import type { AnswersInput } from '../item.js';
import { reusabilityOf } from './reusability.js';
import { stabilityOf } from './stability.js';

/** `teams` gives each run's team, by the run's id. */
export function diagnoseJudgments(input: AnswersInput, teams: ReadonlyMap<string, string>): Reliability {
  const task = judgeResponses(input);
  const teamOf = (run: string): string => teams.get(run) ?? run;
  return {
    stability: stabilityOf(input, task),
    reusability: reusabilityOf(task, input.setup, teamOf),
    estimate: checkEstimate(input, task, teamOf),
  };
}
