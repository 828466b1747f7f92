import { compareCodePoints, groupBy } from '../collections.js';
import { FROM_COUNTS } from '../label-scores.js';
import type { Localized } from '../language.js';
import type { ScoreUnit } from '../model.js';
import { isRange, rankBy, TIE_TOLERANCE } from '../ranking.js';
import { merit } from '../scores.js';
import { arraysOf, type Interval, intervalInPlace, resampledSums } from './bootstrap.js';
import { type Counters, type Formula, resampledScores, swapTests, totalsOf } from './counters.js';
import { holm } from './holm.js';
import { letterGroups } from './letter-groups.js';
import { DEFAULT_SAMPLING, type Sampling } from './random.js';
import { RandomisationTest } from './randomisation.js';
import type { RunSample, Sample } from './samples.js';

export const SIGNIFICANCE_LEVEL = 0.05;

export interface RunInterval {
  id: string;
  value: number;
  upper: number;
  interval: Interval | null;
  /** Runs that share a letter cannot be told apart. Empty for a run that was not tested. */
  groups: string[];
}

export interface PairTest {
  a: string;
  b: string;
  /** The score of `a` less that of `b`. */
  difference: number;
  interval: Interval | null;
  p: number;
  adjusted: number;
  rangesOverlap: boolean;
  distinct: boolean;
}

export interface SignificanceTable {
  unit: ScoreUnit;
  measure: string;
  questions: number;
  /** Its values are estimates from a sample, and its intervals and tests are theirs. */
  sampled?: true;
  /** Best first. */
  runs: RunInterval[];
  pairs: PairTest[];
}

export interface Significance extends Sampling {
  tables: SignificanceTable[];
}

export type Pairing = readonly (readonly [a: string, b: string])[];

type Resampled = RunSample & { value: number; trials: Float64Array };

/** With more pairs than this many runs make, even the smallest p that the trials can give fails Holm's adjustment. */
export function mostTestedRuns(trials: number): number {
  let runs = 2;
  while (((runs + 1) * runs) / 2 / (trials + 1) < SIGNIFICANCE_LEVEL) runs++;
  return runs;
}

const total = (column: Float64Array): number => column.reduce((sum, value) => sum + value, 0);

function minus(a: Float64Array, b: Float64Array, differences: Float64Array): Float64Array {
  for (let at = 0; at < a.length; at++) differences[at] = (a[at] as number) - (b[at] as number);
  return differences;
}

/** Each column's sum in each trial. */
type Sums = ReadonlyMap<Float64Array, Float64Array>;

type Pair = readonly [Resampled, Resampled];

/** How the runs of one sample are resampled and tested. */
interface Method {
  runs: Resampled[];
  psOf: (pairs: readonly Pair[]) => number[];
}

function forMeans({ runs }: Sample, sums: Sums, test: RandomisationTest): Method {
  const arrays = arraysOf(runs.length, test.sampling.trials);
  const differences = new Float64Array(runs[0]?.earned.length ?? 0);
  return {
    runs: runs.map((run, at) => {
      const [earned, outOf] = [sums.get(run.earned), sums.get(run.outOf)] as [Float64Array, Float64Array];
      const trials = arrays[at] as Float64Array;
      earned.forEach(
        (value, trial) => (trials[trial] = run.earned.length < 2 ? NaN : value / (outOf[trial] as number)),
      );
      return { ...run, value: total(run.earned) / total(run.outOf), trials };
    }),
    psOf: (pairs) => pairs.map(([a, b]) => test.p(minus(a.earned, b.earned, differences))),
  };
}

function forCounters({ runs }: Sample, formula: Formula, sampling: Sampling): Method {
  const size = runs[0]?.earned.length ?? 0;
  const countersOf = ({ counters = [] }: RunSample): Counters => counters;
  const scores = resampledScores(runs.map(countersOf), size, formula, sampling);
  return {
    runs: runs.map((run, at) => {
      const trials = scores[at] as Float64Array;
      return { ...run, value: formula(totalsOf(countersOf(run))), trials: size < 2 ? trials.fill(NaN) : trials };
    }),
    psOf(pairs) {
      const counters = pairs.map(([a, b]) => [countersOf(a), countersOf(b)] as const);
      return swapTests(counters, size, formula, sampling);
    },
  };
}

function bestFirst(runs: readonly Resampled[], sample: Sample): Resampled[] {
  // Tied runs go by their ids, since the order in which they came could give an anonymous team away.
  const byId = runs.toSorted((a, b) => compareCodePoints(a.id, b.id));
  return rankBy(byId, ({ value }) => merit(sample, value)).map(({ row }) => row);
}

function testPairs(pairs: readonly Pair[], { psOf }: Method): PairTest[] {
  // A difference by question means nothing between ratios of different denominators.
  const testable = pairs.filter(([a, b]) => a.outOf === b.outOf);
  const ps = psOf(testable);
  const adjustedPs = holm(ps);
  const differences = new Float64Array(testable[0]?.[0].trials.length ?? 0);
  return testable.map(([a, b], index) => {
    const p = ps[index] as number;
    const adjusted = adjustedPs[index] as number;
    const meet = Math.max(a.value, b.value) <= Math.min(a.upper, b.upper) + TIE_TOLERANCE;
    const rangesOverlap = meet && (isRange(a) || isRange(b));
    const interval = intervalInPlace(minus(a.trials, b.trials, differences));
    const distinct = adjusted < SIGNIFICANCE_LEVEL && !rangesOverlap;
    return { a: a.id, b: b.id, difference: a.value - b.value, interval, p, adjusted, rangesOverlap, distinct };
  });
}

function tableOf(sample: Sample, method: Method, { trials }: Sampling, only?: Pairing): SignificanceTable {
  const runs = bestFirst(method.runs, sample);
  const byId = new Map(runs.map((run) => [run.id, run]));
  const tested = only ? [] : runs.filter(({ ranked }) => ranked).slice(0, mostTestedRuns(trials));
  const chosen = only?.flatMap(([a, b]) => {
    const first = byId.get(a);
    const second = byId.get(b);
    return first && second ? [[first, second] as const] : [];
  });
  const all = tested.flatMap((a, index) => tested.slice(index + 1).map((b) => [a, b] as const));
  const pairs = testPairs(chosen ?? all, method);
  const apart = new Set(pairs.filter(({ distinct }) => distinct).flatMap(({ a, b }) => [`${a}\n${b}`, `${b}\n${a}`]));
  const grouped = pairs.length > 0 && pairs.length === all.length ? tested : [];
  const letters = letterGroups(grouped.length, (a, b) => apart.has(`${grouped[a]?.id}\n${grouped[b]?.id}`));
  return {
    unit: sample.unit,
    measure: sample.measure,
    questions: sample.questions,
    runs: runs.map((run) => ({
      id: run.id,
      value: run.value,
      upper: run.upper,
      // The pairs have been tested, so the trials' order no longer matters.
      interval: intervalInPlace(run.trials),
      groups: letters[grouped.indexOf(run)] ?? [],
    })),
    pairs,
  };
}

/** Each has a sum for every trial, so this many take 16 MB. */
const RUNS_A_PASS = 200;

/** Samples of one size have the same picks, which are drawn once for as many of them as memory allows. */
function inPasses(samples: readonly Sample[]): Sample[][] {
  return [...groupBy(samples, ({ runs }) => runs[0]?.earned.length).values()].flatMap((alike) => {
    const each = Math.max(1, Math.floor(RUNS_A_PASS / (alike[0]?.runs.length ?? 1)));
    return [...groupBy(alike, (sample) => Math.floor(alike.indexOf(sample) / each)).values()];
  });
}

/** Intervals for all the runs, and tests between the ranked ones or, if it is given, between the pairs of `only`. */
export function significanceOf(samples: readonly Sample[], sampling = DEFAULT_SAMPLING, only?: Pairing): Significance {
  const test = new RandomisationTest(sampling);
  const tables = new Map<Sample, SignificanceTable>();
  for (const alike of inPasses(samples)) {
    const columns = alike
      .filter(({ formula }) => !formula)
      .flatMap(({ runs }) => runs.flatMap(({ earned, outOf }) => [earned, outOf]));
    const sums = resampledSums(columns, sampling);
    for (const sample of alike) {
      const { formula } = sample;
      const method = formula ? forCounters(sample, FROM_COUNTS[formula], sampling) : forMeans(sample, sums, test);
      tables.set(sample, tableOf(sample, method, sampling, only));
    }
  }
  return { ...sampling, tables: samples.flatMap((sample) => tables.get(sample) ?? []) };
}

type Methods = Record<'interval' | 'test' | 'groups', Localized>;

const OF_ESTIMATES = {
  interval: {
    en: 'The 95% interval of an estimate is for the score that judging every question would give.',
    fr: 'L’intervalle à 95 % d’une estimation porte sur le score que donnerait le jugement de toutes les questions.',
  },
  test: {
    en: 'Between estimates, p comes from a two-sided t test on the estimated difference, for questions in general, and is adjusted by Holm’s method for the number of pairs. Two runs differ when the adjusted p is below 0.05.',
    fr: 'Entre estimations, p vient d’un test t bilatéral sur l’écart estimé, pour les questions en général, puis est ajusté au nombre de paires par la méthode de Holm. Deux runs diffèrent quand le p ajusté est inférieur à 0,05.',
  },
};

export function describeSignificance(significance: Sampling & { tables?: readonly { sampled?: true }[] }): Methods {
  const { tables = [] } = significance;
  const usual = describeResampling(significance);
  if (!tables.some(({ sampled }) => sampled)) return usual;
  if (tables.every(({ sampled }) => sampled)) return { ...usual, ...OF_ESTIMATES };
  const both = (name: keyof typeof OF_ESTIMATES): Localized => ({
    en: `${OF_ESTIMATES[name].en} For the other scores: ${usual[name].en}`,
    fr: `${OF_ESTIMATES[name].fr} Pour les autres scores : ${usual[name].fr}`,
  });
  return { ...usual, interval: both('interval'), test: both('test') };
}

function describeResampling({ trials, seed }: Sampling): Methods {
  return {
    interval: {
      en: `A 95% interval says how far a score could move with other questions of the same kind. It is a percentile bootstrap over questions, each with its rewordings (${trials} trials, seed ${seed}), on scores that count missing judgments against the run.`,
      fr: `Un intervalle à 95 % dit de combien un score pourrait varier avec d’autres questions du même genre. C’est un bootstrap par percentiles sur les questions, chacune avec ses reformulations (${trials} tirages, graine ${seed}), sur des scores qui comptent contre le run les jugements manquants.`,
    },
    test: {
      en: 'p comes from a two-sided paired randomisation test, and is then adjusted by Holm’s method for the number of pairs. Two runs differ when the adjusted p is below 0.05 and missing verdicts could not close the gap.',
      fr: 'p vient d’un test de randomisation apparié bilatéral, puis est ajusté au nombre de paires par la méthode de Holm. Deux runs diffèrent quand le p ajusté est inférieur à 0,05 et que les verdicts manquants ne pourraient pas combler l’écart.',
    },
    groups: {
      en: `Runs that share a letter cannot be told apart. The best ${mostTestedRuns(trials)} official runs are tested.`,
      fr: `Des runs qui ont une lettre en commun ne peuvent pas être départagés. Les ${mostTestedRuns(trials)} meilleurs runs officiels sont testés.`,
    },
  };
}
