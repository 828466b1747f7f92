import { diagnoseJudgments, NO_DIAGNOSTICS } from '../../kinds/qa/analysis/diagnostics.js';
import { difficultyOf } from '../../evaluation/analysis/difficulty.js';
import { DIAGNOSTICS } from '../../evaluation/analysis/wording.js';
import { coveringMeasures, headerOf, type Series } from '../../outputs/workbook/series.js';
import { UNIT_NAMES, WORDS } from '../../outputs/workbook/wording.js';
import { cliLanguage, say } from '../output.js';
import { InputProblems } from './inputs.js';
import { type InputOptions, loadInput } from './score.js';
import { scoreLoaded } from './scored.js';
import { figure, textTable } from './text-table.js';
import type { AnswersInput } from '../../kinds/qa/input.js';

const MEAN = { en: 'Mean gap', fr: 'Écart moyen' };
const LARGEST = { en: 'Largest gap', fr: 'Plus grand écart' };

const snakeCased = (row: object): object =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      Array.isArray(value) && key === 'runs' ? (value as object[]).map(snakeCased) : value,
    ]),
  );

function section(name: keyof typeof DIAGNOSTICS, header: string[], rows: string[][]): string[] {
  const { title, definition } = DIAGNOSTICS[name];
  return rows.length === 0 ? [] : [`${say(title)}\n${say(definition)}\n${textTable([header, ...rows])}`];
}

/** Outside a package, each run is a team of its own. */
export async function diagnose(paths: string[], options: InputOptions & { json?: boolean }): Promise<void> {
  const problems = new InputProblems(options);
  const { input, scores, teams } = scoreLoaded(await loadInput(paths, options, problems));
  const { units } = input.setup.rules;
  const measures = coveringMeasures(scores);
  const questions = units.flatMap((unit) => difficultyOf(scores.runs, unit, measures));
  const { stability, reusability, estimate } =
    scores.judging === 'labels' ? diagnoseJudgments(input as AnswersInput, teams) : NO_DIAGNOSTICS;
  const result = {
    questions,
    stability,
    reusability: reusability.map(snakeCased),
    estimate_check: estimate.map(snakeCased),
  };
  const nameOf = (series: Series): string => headerOf(scores, series, cliLanguage());
  const gaps = [WORDS.measure, MEAN, LARGEST, WORDS.tau].map(say);
  problems.print(options.json, result, () => {
    const parts = [
      ...section(
        'difficulty',
        [WORDS.question, WORDS.unit, WORDS.difficulty, WORDS.discrimination, WORDS.unanswered].map(say),
        questions.map((one) => [
          one.question,
          say(UNIT_NAMES[one.unit]),
          figure(one.difficulty),
          figure(one.discrimination),
          one.unanswered ? say(WORDS.yes) : '',
        ]),
      ),
      ...section(
        'stability',
        [WORDS.measure, WORDS.judges, WORDS.questions, WORDS.tau].map(say),
        stability.map((one) => [nameOf(one), one.judges.join(', '), String(one.questions), figure(one.tau)]),
      ),
      ...section(
        'reusability',
        gaps,
        reusability.map((one) => [nameOf(one), figure(one.meanDrop), figure(one.largestDrop), figure(one.tau)]),
      ),
      ...section(
        'estimate',
        gaps,
        estimate.map((one) => [nameOf(one), figure(one.meanError), figure(one.largestError), figure(one.tau)]),
      ),
    ];
    process.stdout.write(parts.join('\n'));
  });
}
