import { isLenient } from '../../evaluation/scores.js';
import { DEFAULT_SAMPLING, type Sampling } from '../../evaluation/statistics/random.js';
import { describeSignificance, type SignificanceTable } from '../../evaluation/statistics/significance.js';
import { headerOf } from '../../outputs/workbook/series.js';
import { WORDS } from '../../outputs/workbook/wording.js';
import { cliLanguage, say } from '../output.js';
import { InputProblems } from './inputs.js';
import { type InputOptions, loadInput } from './score.js';
import { rangeText } from './score-tables.js';
import { scoreLoaded, significanceIn } from './scored.js';
import { figure, textTable } from './text-table.js';

export type CompareOptions = InputOptions & Partial<Sampling> & { json?: boolean };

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
  const scored = scoreLoaded(await loadInput(paths, options, problems));
  const sampling = { trials: options.trials ?? DEFAULT_SAMPLING.trials, seed: options.seed ?? DEFAULT_SAMPLING.seed };
  const { tables } = significanceIn(scored, sampling);
  const result = {
    ...sampling,
    intervals: tables.flatMap(({ unit, measure, questions, runs }) =>
      runs.map(({ id, ...rest }) => ({ run: id, unit, measure, questions, ...rest })),
    ),
    comparisons: tables.flatMap(({ unit, measure, pairs }) =>
      pairs.map(({ rangesOverlap, ...pair }) => ({ unit, measure, ...pair, ranges_overlap: rangesOverlap })),
    ),
  };
  problems.print(result, () => {
    const parts = tables
      .filter(({ measure }) => !isLenient(measure))
      .map(
        (table) => `${headerOf(scored.scores, table, cliLanguage())} · questions: ${table.questions}\n${textOf(table)}`,
      );
    process.stdout.write(
      [...parts, ...Object.values(describeSignificance(sampling)).map((note) => `${say(note)}\n`)].join('\n'),
    );
  });
}
