import { DIFFICULTY_MEASURES, difficultyOf } from '../../evaluation/analysis/difficulty.js';
import { RELIABILITY_CHECKS, shownChecks } from '../../evaluation/analysis/reliability.js';
import type { Explained } from '../../evaluation/statistics/agreement-wording.js';
import { reliabilityOf, scoredUnitsOf } from '../../kinds/index.js';
import { coveringMeasures, headerOf } from '../../outputs/workbook/series.js';
import { UNIT_NAMES, WORDS } from '../../outputs/workbook/wording.js';
import { cliLanguage, say } from '../output.js';
import { InputProblems } from './inputs.js';
import { type InputOptions, loadInput } from './score.js';
import { rangeText } from './score-tables.js';
import { scoreLoaded } from './scored.js';
import { figure, textTable } from './text-table.js';

const snakeCased = (row: object): object =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      Array.isArray(value) && key === 'runs' ? (value as object[]).map(snakeCased) : value,
    ]),
  );

function section({ title, definition }: Explained, header: string[], rows: string[][]): string[] {
  return rows.length === 0 ? [] : [`${say(title)}\n${say(definition)}\n${textTable([header, ...rows])}`];
}

/** Outside a package, each run is a team of its own. */
export async function diagnose(paths: string[], options: InputOptions & { json?: boolean }): Promise<void> {
  const problems = new InputProblems(options);
  const { kind, input, scores, teams } = scoreLoaded(await loadInput(paths, options, problems));
  const units = scoredUnitsOf(kind, input.setup.rules);
  const measures = coveringMeasures(scores);
  const questions = units.flatMap((unit) => difficultyOf(scores.runs, unit, measures, scores.measures));
  const reliability = await reliabilityOf(kind, input, teams);
  const result = {
    questions,
    stability: reliability.stability,
    reusability: reliability.reusability.map(snakeCased),
    estimate_check: reliability.estimate.map(snakeCased),
  };

  const difficulty = section(
    DIFFICULTY_MEASURES.difficulty,
    [WORDS.question, WORDS.unit, WORDS.difficulty, WORDS.discrimination, WORDS.unanswered].map(say),
    questions.map((one) => [
      one.question,
      say(UNIT_NAMES[one.unit]),
      rangeText({ value: one.lowest, upper: one.difficulty }),
      figure(one.discrimination),
      one.unanswered ? say(WORDS.yes) : '',
    ]),
  );
  const checks = Object.entries(RELIABILITY_CHECKS).flatMap(([name, explained]) => {
    const own = shownChecks(reliability).filter(({ check }) => check === name);
    const titles = own[0]?.figures.map(({ title }) => title) ?? [];
    const rows = own.map((one) => [
      headerOf(scores, one, cliLanguage()),
      one.ways.map(say).join(' / '),
      ...one.figures.map(({ value, isCount }) => (isCount ? String(value) : figure(value))),
      figure(one.tau),
    ]);
    return section(explained, [WORDS.measure, WORDS.check, ...titles, WORDS.tau].map(say), rows);
  });
  problems.print(result, () => process.stdout.write([...difficulty, ...checks].join('\n')));
}
