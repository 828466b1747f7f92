import { checkEstimate, type EstimateCheck } from '../estimate/check-estimate.js';
import { judgeResponses } from '../scoring/judge-responses.js';
import type { AnswersInput } from '../input.js';
import { type Reusability, reusabilityOf } from './reusability.js';
import { type Stability, stabilityOf } from './stability.js';

/** How far the judgments can be trusted: across judges, and for a system that did not take part. */
export interface JudgmentDiagnostics {
  stability: Stability[];
  reusability: Reusability[];
  estimate: EstimateCheck[];
}

/** For a task without labels. */
export const NO_DIAGNOSTICS: JudgmentDiagnostics = { stability: [], reusability: [], estimate: [] };

/** `teams` gives each run's team, by the run's id. */
export function diagnoseJudgments(input: AnswersInput, teams: ReadonlyMap<string, string>): JudgmentDiagnostics {
  const task = judgeResponses(input);
  const teamOf = (run: string): string => teams.get(run) ?? run;
  return {
    stability: stabilityOf(input, task),
    reusability: reusabilityOf(task, input.setup, teamOf),
    estimate: checkEstimate(input, task, teamOf),
  };
}
