import { type Interval, percentileInterval, resample } from '../../evaluation/statistics/bootstrap.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { bradleyTerry, type Wins } from './bradley-terry.js';
import { type Comparison, winRate } from './votes.js';

/** Enough for the four decimals of a percentile. */
const TRIAL_TOLERANCE = 1e-5;

/** The runs that these comparisons are about, and a way to count the votes of any choice of them. */
function tallier(comparisons: readonly Comparison[]): { runs: string[]; tally: (picks: Iterable<number>) => Wins } {
  const runs = [...new Set(comparisons.flatMap((one) => one.runs))];
  const size = runs.length;
  const entries = comparisons.map(({ runs: [a, b], choices }) => {
    const first = runs.indexOf(a);
    const second = runs.indexOf(b);
    const won = winRate(choices) * choices.length;
    return { forward: first * size + second, back: second * size + first, won, lost: choices.length - won };
  });
  const tally = (picks: Iterable<number>): Wins => {
    const wins = new Float64Array(size * size);
    for (const pick of picks) {
      const { forward, back, won, lost } = entries[pick] as (typeof entries)[number];
      wins[forward] = (wins[forward] as number) + won;
      wins[back] = (wins[back] as number) + lost;
    }
    return { size, wins };
  };
  return { runs, tally };
}

export function strengthsOf(comparisons: readonly Comparison[]): { byRun: Map<string, number>; smoothed: boolean } {
  const { runs, tally } = tallier(comparisons);
  const fit = bradleyTerry(tally(comparisons.keys()));
  return {
    byRun: new Map(fit?.strengths.map((strength, at) => [runs[at] as string, strength])),
    smoothed: fit?.smoothed ?? false,
  };
}

/** A trial whose comparisons no longer connect the runs is left out. */
export function strengthIntervals(comparisons: readonly Comparison[]): Map<string, Interval | null> {
  if (comparisons.length < 2) return new Map();
  const { runs, tally } = tallier(comparisons);
  const trials = runs.map(() => new Float64Array(DEFAULT_SAMPLING.trials));
  resample(comparisons.length, DEFAULT_SAMPLING, (picks, trial) => {
    const fit = bradleyTerry(tally(picks), TRIAL_TOLERANCE);
    trials.forEach((own, at) => (own[trial] = fit?.strengths[at] ?? NaN));
  });
  return new Map(trials.map((own, at) => [runs[at] as string, percentileInterval(own)]));
}
