import { compareCodePoints, groupBy } from '../collections.js';
import type { Question } from '../model.js';
import { rankBy } from '../ranking.js';
import { type MeasureInfo, merit } from '../scores.js';
import { holm } from '../statistics/holm.js';
import { letterGroups } from '../statistics/letter-groups.js';
import { originsOf, type SampledRun } from '../statistics/samples.js';
import {
  mostTestedRuns,
  type Pairing,
  type PairTest,
  type Significance,
  SIGNIFICANCE_LEVEL,
  type SignificanceTable,
} from '../statistics/significance.js';
import { observedIn, seriesKey, spanOf } from './estimate-run.js';
import { boundsOf, differenceOf, type Fit, fitOf, type Observed, type Span, testOf } from './estimator.js';

interface Column {
  id: string;
  ranked: boolean;
  observed: Observed;
  span: Span;
}

type Pair = readonly [Column, Column];

/** A column is only kept if its sample is large enough. */
const fitted = (observed: Observed): Fit => fitOf(observed) as Fit;

function testPairs(pairs: readonly Pair[]): PairTest[] {
  const tests = pairs.map(([a, b]) => {
    const fit = fitted(differenceOf(a.observed, b.observed));
    return { a: a.id, b: b.id, difference: fit.estimate, ...testOf(fit) };
  });
  const adjustedPs = holm(tests.map(({ p }) => p));
  return tests.map((test, at) => {
    const adjusted = adjustedPs[at] as number;
    return { ...test, adjusted, rangesOverlap: false, distinct: adjusted < SIGNIFICANCE_LEVEL };
  });
}

/** Takes runs one at a time, and tests those that have estimates. */
export class SampledComparisons {
  private readonly columns = new Map<string, Column[]>();
  private readonly originOf: (id: string) => string;

  constructor(
    questions: readonly Pick<Question, 'id' | 'rewordingOf'>[],
    private readonly measures: readonly MeasureInfo[] = [],
  ) {
    this.originOf = originsOf(questions);
  }

  add({ id, ranked, byQuestion }: SampledRun): void {
    if (!byQuestion.some(({ inSample }) => inSample)) return;
    for (const [key, parts] of groupBy(byQuestion, seriesKey)) {
      const observed = observedIn(parts, this.originOf);
      if (observed.y.length === 0) continue;
      const span = spanOf(this.infoOf(parts[0]?.measure), parts);
      this.columns.set(key, [...(this.columns.get(key) ?? []), { id, ranked, observed, span }]);
    }
  }

  /** Where scores are estimates, the tests on their lower bounds would mislead. */
  replaceIn(significance: Significance, only?: Pairing): Significance {
    const tables = significance.tables.map((table) => {
      const columns = this.columns.get(seriesKey(table));
      return columns ? this.tableOf(table, columns, mostTestedRuns(significance.trials), only) : table;
    });
    return { ...significance, tables };
  }

  private infoOf(measure: string | undefined): MeasureInfo | undefined {
    return this.measures.find(({ name }) => name === measure);
  }

  private tableOf(table: SignificanceTable, columns: Column[], most: number, only?: Pairing): SignificanceTable {
    // Tied runs go by their ids, since the order in which they came could give an anonymous team away.
    const estimated = columns
      .toSorted((a, b) => compareCodePoints(a.id, b.id))
      .map((column) => ({ ...column, ...boundsOf(fitted(column.observed), column.span) }));
    const runs = rankBy(estimated, ({ estimate }) => merit(this.infoOf(table.measure), estimate)).map(({ row }) => row);
    const tested = only ? [] : runs.filter(({ ranked }) => ranked).slice(0, most);
    const chosen = only?.flatMap((ids): Pair[] => {
      const [a, b] = ids.map((id) => runs.find((run) => run.id === id));
      return a && b ? [[a, b]] : [];
    });
    const pairs = testPairs(chosen ?? tested.flatMap((a, at) => tested.slice(at + 1).map((b): Pair => [a, b])));
    const apart = new Set(pairs.filter(({ distinct }) => distinct).flatMap(({ a, b }) => [`${a}\n${b}`, `${b}\n${a}`]));
    const grouped = pairs.length > 0 ? tested : [];
    const letters = letterGroups(grouped.length, (a, b) => apart.has(`${grouped[a]?.id}\n${grouped[b]?.id}`));
    return {
      ...table,
      sampled: true,
      runs: runs.map((run) => ({
        id: run.id,
        value: run.estimate,
        upper: run.estimate,
        interval: [run.low, run.high],
        groups: letters[grouped.indexOf(run)] ?? [],
      })),
      pairs,
    };
  }
}
