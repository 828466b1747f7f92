import { resolve } from 'node:path';
import { mainSeries } from '../../../evaluation/analysis/main-scores.js';
import { checkEstimate } from '../../../evaluation/estimate/check-estimate.js';
import { Estimator } from '../../../evaluation/estimate/estimator.js';
import type { PatternTest } from '../../../evaluation/estimate/evidence.js';
import { expectedScore } from '../../../evaluation/estimate/expected-score.js';
import type { JudgedRun } from '../../../evaluation/judge-responses.js';
import { isRange, TIE_TOLERANCE } from '../../../evaluation/ranking.js';
import type { Score } from '../../../evaluation/scores.js';
import type { PackageResults } from '../../../formats/package/results-file.js';
import { headerOf, isOf } from '../../../formats/workbook/series.js';
import { cliLanguage, CliRefusal, say } from '../../output.js';
import { InputProblems } from '../inputs.js';
import { loadPatterns, type PatternOptions } from '../score-patterns.js';
import { rangeText, RANGE_NOTE } from '../score-tables.js';
import { jsonRowOf, type Scored, scoreLoaded } from '../scored.js';
import { figure, textTable } from '../text-table.js';
import { type PackageOptions, packageWithRuns } from './new-runs.js';
import type { OpenPackage } from './open-package.js';
import { writeUnjudged } from './unjudged-file.js';

export interface ScorePackageOptions extends PackageOptions, Partial<PatternOptions> {
  unjudged?: string;
  xlsx?: string;
  json?: boolean;
}

interface Row extends Score {
  run: string;
  /** Where it would stand among the official runs at either end of its range, and how many of these there are. */
  place?: { best: number; worst: number; among: number };
  automatic_estimate?: number;
}

type Check = Omit<PackageResults['estimate_check'][number], 'task'>;

/** The package's results also cover the runs that it may not hold. */
function officialScores(
  { id, results, official }: OpenPackage,
  { scores }: Scored,
): Pick<Score, 'unit' | 'measure' | 'subset' | 'value'>[] {
  const listed = results?.scores.filter(({ task, standing }) => task === id && standing === 'official') ?? [];
  return listed.length > 0 ? listed : scores.runs.filter((run) => official.has(run.id)).flatMap((run) => run.scores);
}

function rowsOf(opened: OpenPackage, scored: Scored, matches: PatternTest | undefined): Row[] {
  const { input, judged } = scored;
  const { rules } = input.setup;
  const rivals = officialScores(opened, scored).filter(({ subset }) => subset === 'all');
  const chanceOf = new Estimator(input, matches).calibrate();
  const series = mainSeries(judged.questions, rules);
  const rowOf = (run: JudgedRun, score: Score): Row => {
    const main = score.subset === 'all' ? series.find((one) => isOf(one, score)) : undefined;
    if (!main || score.value === null) return { run: run.id, ...score };
    const values = rivals.flatMap((rival) => (isOf(rival, score) ? (rival.value ?? []) : []));
    const placeAt = (own: number): number => 1 + values.filter((value) => value - own > TIE_TOLERANCE).length;
    return {
      ...{ run: run.id, ...score },
      place: { best: placeAt(score.upper ?? 0), worst: placeAt(score.value), among: values.length },
      automatic_estimate: expectedScore(main.questions, run, { unit: score.unit, credit: rules.credit, chanceOf }),
    };
  };
  return judged.runs.flatMap(
    (run, index) => (run.later && scored.scores.runs[index]?.scores.map((score) => rowOf(run, score))) || [],
  );
}

/** Patterns change the estimate, so the package's own check then no longer holds. */
function checksOf(opened: OpenPackage, { input, judged }: Scored, matches: PatternTest | undefined): Check[] {
  const stored = opened.results?.estimate_check.filter(({ task }) => task === opened.id) ?? [];
  if (stored.length > 0 && !matches) return stored.map(({ task, ...check }) => check);
  const own = { ...input, judgments: input.judgments.filter(({ later }) => !later) };
  const task = { ...judged, runs: judged.runs.filter(({ id }) => opened.official.has(id)) };
  return checkEstimate(own, task, (run) => opened.teams.get(run) ?? run, matches).map(
    ({ unit, measure, meanError, largestError, tau }) => ({
      ...{ unit, measure, mean_error: meanError, largest_error: largestError, tau },
    }),
  );
}

function textOf(rows: readonly Row[], checks: readonly Check[], { scores }: Scored): string {
  const shown = rows.filter(({ place }) => place);
  const placeText = ({ place }: Row): string =>
    !place?.among ? '' : `${[...new Set([place.best, place.worst])].join('–')} / ${place.among + 1}`;
  const header = say({
    en: 'Run|Measure|Score|Judged share|Place|Automatic estimate',
    fr: 'Run|Mesure|Score|Part jugée|Place|Estimation automatique',
  });
  const table = textTable([
    header.split('|'),
    ...shown.map((row) => [
      ...[row.run, headerOf(scores, row, cliLanguage()), rangeText(row), figure(row.judgedShare, 2), placeText(row)],
      isRange(row) ? figure(row.automatic_estimate ?? null) : '',
    ]),
  ]);
  const notes = [
    say({ en: 'Place: among the official runs and this one.', fr: 'Place : parmi les runs officiels et celui-ci.' }),
  ];
  if (shown.some(isRange)) {
    const [en, fr] = [
      'The estimate is automatic, and replaces no verdict.',
      'L’estimation est automatique, et ne remplace aucun verdict.',
    ];
    notes.push(say(RANGE_NOTE), say({ en, fr }));
    for (const check of checks.filter((one) => shown.some((row) => isOf(row, one) && isRange(row)))) {
      const [name, mean, most] = [
        headerOf(scores, check, cliLanguage()),
        figure(check.mean_error, 3),
        figure(check.largest_error, 3),
      ];
      const tau = figure(check.tau, 2);
      notes.push(
        say({
          en: `${name}: leaving each team out, it is off by ${mean} on average and ${most} at most (Kendall’s tau ${tau}).`,
          fr: `${name} : en écartant chaque équipe, elle se trompe de ${mean} en moyenne et de ${most} au plus (tau de Kendall ${tau}).`,
        }),
      );
    }
  }
  return `${table}\n${notes.join('\n')}\n`;
}

function refuseToOverwrite(paths: readonly string[], { unjudged, judgments }: ScorePackageOptions): void {
  if (unjudged === undefined || ![...paths, judgments].some((path) => path && resolve(path) === resolve(unjudged)))
    return;
  throw new CliRefusal(
    say({
      en: '--unjudged names a file that the command reads, which would be lost. Give it another name.',
      fr: '--unjudged désigne un fichier que la commande lit, et qui serait perdu. Donnez-lui un autre nom.',
    }),
  );
}

export async function scoreWithPackage(paths: string[], options: ScorePackageOptions): Promise<void> {
  refuseToOverwrite(paths, options);
  const problems = new InputProblems(options);
  const opened = await packageWithRuns(paths, options, problems);
  const { patterns: file } = options;
  const patterns =
    file === undefined
      ? undefined
      : await loadPatterns({ ...options, patterns: file }, opened.input.questions, problems);
  const matches: PatternTest | undefined =
    patterns && ((question, text): boolean => patterns.some((one) => one.question === question && one.matches(text)));
  const scored = scoreLoaded(opened);
  const [rows, checks] = [rowsOf(opened, scored, matches), checksOf(opened, scored, matches)];
  const unjudged = options.unjudged === undefined ? undefined : await writeUnjudged(options.unjudged, scored.judged);
  if (options.xlsx !== undefined)
    await (await import('../save-workbook.js')).saveWorkbook(options.xlsx, scored, cliLanguage());
  const result = {
    scores: rows.map((row) => ({ task: opened.id, ...jsonRowOf(row) })),
    estimate_check: checks,
    unjudged,
  };
  problems.print(options.json, result, () => {
    process.stdout.write(textOf(rows, checks, scored));
    if (unjudged === undefined) return;
    const note = say({
      en: `Items left to judge: ${unjudged}. Fill in the column "label" of ${options.unjudged}, then give that file to --judgments.`,
      fr: `Items restant à juger : ${unjudged}. Remplissez la colonne « label » de ${options.unjudged}, puis donnez ce fichier à --judgments.`,
    });
    process.stderr.write(`${note}\n`);
  });
}
