import { describeSample, ESTIMATE } from '../../evaluation/sampling/summary.js';
import { isLenient } from '../../evaluation/scores.js';
import { DEFAULT_SAMPLING, type Sampling } from '../../evaluation/statistics/random.js';
import { describeSignificance, type SignificanceTable } from '../../evaluation/statistics/significance.js';
import { headerOf } from '../../outputs/workbook/series.js';
import { WORDS } from '../../outputs/workbook/wording.js';
import { cliLanguage, say } from '../output.js';
import { InputProblems } from './inputs.js';
import { type InputOptions, loadInput } from './score.js';
import { jsonSampleOf, rangeText } from './score-tables.js';
import { scoreWithSample } from './score-with-sample.js';
import { type SampleOptions, significanceIn } from './scored.js';
import { figure, textTable } from './text-table.js';

export type CompareOptions = InputOptions & SampleOptions & Partial<Sampling> & { json?: boolean };

const intervalText = (interval: readonly number[] | null): string =>
  interval ? `[${interval.map((bound) => figure(bound)).join(', ')}]` : figure(null);

function textOf({ runs, pairs }: SignificanceTable): string {
  const ranking = textTable([
    [WORDS.run, WORDS.score, WORDS.interval, WORDS.groups].map(say),
    ...runs.map((run) => [run.id, rangeText(run), intervalText(run.interval), run.groups.join(' ')]),
  ]);
  const tests = textTable([
    [WORDS.runA, WORDS.runB, WORDS.difference, WORDS.interval, WORDS.p, WORDS.adjustedP, WORDS.distinct].map(say),
    ...pairs.map(({ a, b, difference, interval, p, adjusted, distinct, rangesOverlap }) => [
      a,
      b,
      figure(difference),
      intervalText(interval),
      figure(p),
      figure(adjusted),
      say(WORDS[distinct ? 'yes' : rangesOverlap ? 'rangesOverlap' : 'no']),
    ]),
  ]);
  return pairs.length > 0 ? `${ranking}\n${tests}` : ranking;
}

export async function compare(paths: string[], options: CompareOptions): Promise<void> {
  const problems = new InputProblems(options);
  const scored = await scoreWithSample(await loadInput(paths, options, problems), options, problems);
  const sampling = { trials: options.trials ?? DEFAULT_SAMPLING.trials, seed: options.seed ?? DEFAULT_SAMPLING.seed };
  const { tables } = significanceIn(scored, sampling);
  const result = {
    ...sampling,
    sample: jsonSampleOf(scored.sample),
    intervals: tables.flatMap(({ unit, measure, questions, sampled, runs }) =>
      runs.map(({ id, ...rest }) => ({ run: id, unit, measure, questions, ...rest, estimated: sampled })),
    ),
    comparisons: tables.flatMap(({ unit, measure, sampled, pairs }) =>
      pairs.map(({ rangesOverlap, ...pair }) => ({
        unit,
        measure,
        ...pair,
        ranges_overlap: rangesOverlap,
        estimated: sampled,
      })),
    ),
  };
  problems.print(result, () => {
    const parts = tables
      .filter(({ measure }) => !isLenient(measure))
      .map(
        (table) =>
          `${headerOf(scored.scores, table, cliLanguage(), table.sampled && say(ESTIMATE))} · questions: ${table.questions}\n${textOf(table)}`,
      );
    const methods = Object.values(describeSignificance({ ...sampling, tables }));
    const notes = scored.sample ? [describeSample(scored.sample), ...methods] : methods;
    process.stdout.write([...parts, ...notes.map((note) => `${say(note)}\n`)].join('\n'));
  });
}
