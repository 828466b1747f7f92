import { groupBy, meanOf, sum } from '../collections.js';
import { TIE_TOLERANCE } from '../ranking.js';
import { criticalT, twoSidedP } from '../sampling/student.js';
import { holm } from '../statistics/holm.js';

// Whether a model's errors go one way. Runs are only compared on the same question, so that a hard question, or one
// that calls for long answers, proves nothing.

/** On fewer, a mean's interval cannot be trusted. */
export const FEWEST_QUESTIONS = 30;

/** One run on one question. */
export interface Gain {
  team: string;
  /** Its score under the model, less its score under people. */
  gain: number;
  /** That of its answer, if it gave one in words. */
  length: number | null;
}

/** How much more some runs gain from the model than the others, by question. */
export interface Lean {
  questions: number;
  mean: number;
  /** Its 95% interval. */
  low: number;
  high: number;
  /** Chance is an unlikely cause, even counting the other teams that were looked at. */
  clear: boolean;
}

export interface Biases {
  /** Longer answers against shorter ones. Null on too few questions. */
  length: Lean | null;
  /** Each team against all the others. One with too few questions is left out. */
  teams: (Lean & { team: string })[];
}

function leanOf(differences: readonly number[]): (Omit<Lean, 'clear'> & { p: number }) | null {
  const questions = differences.length;
  if (questions < FEWEST_QUESTIONS) return null;
  const mean = sum(differences, (one) => one) / questions;
  const error = Math.sqrt(sum(differences, (one) => (one - mean) ** 2) / (questions - 1) / questions);
  const margin = criticalT(questions - 1) * error;
  const p = Math.abs(mean) <= TIE_TOLERANCE ? 1 : twoSidedP(mean / error, questions - 1);
  return { questions, mean, low: mean - margin, high: mean + margin, p };
}

/** The mean gain of some runs, less that of the others. Nothing if a side is empty. */
function advantageOf(gains: readonly Gain[], isAmong: (one: Gain) => boolean): number[] {
  const sides = groupBy(gains, isAmong);
  const [some, others] = [true, false].map((side) => meanOf(sides.get(side) ?? [], ({ gain }) => gain));
  return some == null || others == null ? [] : [some - others];
}

function advantageOfLength(gains: readonly Gain[]): number[] {
  const worded = gains.filter(({ length }) => length !== null);
  const usual = meanOf(worded, ({ length }) => length ?? 0) ?? 0;
  return advantageOf(worded, ({ length }) => (length ?? 0) > usual + TIE_TOLERANCE);
}

/** `byQuestion` has, for each question, the runs whose score on it is exact under both. */
export function biasesOf(byQuestion: readonly (readonly Gain[])[]): Biases {
  const ofTeams = new Map<string, number[]>();
  for (const gains of byQuestion) {
    const total = sum(gains, ({ gain }) => gain);
    for (const [team, own] of groupBy(gains, (one) => one.team)) {
      if (own.length === gains.length) continue;
      const earned = sum(own, ({ gain }) => gain);
      const differences = ofTeams.get(team) ?? [];
      differences.push(earned / own.length - (total - earned) / (gains.length - own.length));
      ofTeams.set(team, differences);
    }
  }
  const teams = [...ofTeams].flatMap(([team, differences]) => {
    const lean = leanOf(differences);
    return lean ? { ...lean, team } : [];
  });
  const adjusted = holm(teams.map(({ p }) => p));
  const length = leanOf(byQuestion.flatMap(advantageOfLength));
  const told = <Tested extends { p: number }>(
    { p, ...lean }: Tested,
    chance = p,
  ): Omit<Tested, 'p'> & { clear: boolean } => ({
    ...lean,
    clear: chance < 0.05,
  });
  return { length: length && told(length), teams: teams.map((one, at) => told(one, adjusted[at])) };
}
