import { resolve } from 'node:path';
import type { Localized } from '../../../evaluation/language.js';
import { isRange, TIE_TOLERANCE } from '../../../evaluation/ranking.js';
import { describeSample } from '../../../evaluation/sampling/summary.js';
import { figureOf, type Score } from '../../../evaluation/scores.js';
import { scoredUnitsOf } from '../../../kinds/index.js';
import { absentRuns } from '../../../outputs/package/results-file.js';
import { headerOf, isOf, officialSeries } from '../../../outputs/workbook/series.js';
import { ESTIMATES } from '../../kind-commands.js';
import { cliLanguage, CliRefusal, say, tell } from '../../output.js';
import type { Graded, PackageGraderOptions } from '../grade/score-with-grader.js';
import { InputProblems } from '../inputs.js';
import { estimateText, jsonSampleOf, provisionalNote, rangeText, RANGE_NOTE } from '../score-tables.js';
import { scoreWithSample } from '../score-with-sample.js';
import { jsonRowOf, type SampleOptions, type Scored } from '../scored.js';
import { figure, textTable } from '../text-table.js';
import type { Estimates, PatternOptions } from './estimate.js';
import { type PackageOptions, packageWithRuns } from './new-runs.js';
import type { OpenPackage } from './open-package.js';
import { writeUnjudged } from './unjudged-file.js';

export interface ScorePackageOptions
  extends PackageOptions, SampleOptions, Partial<PatternOptions & PackageGraderOptions> {
  unjudged?: string;
  xlsx?: string;
  json?: boolean;
}

interface Row extends Score {
  run: string;
  /** Where it would stand among the official runs at either end of its range, and how many of these there are. */
  place?: { best: number; worst: number; among: number };
  automatic_estimate?: number;
  /** With a model's labels on the items that have no verdict. */
  with_model?: Pick<Score, 'value' | 'upper'> & { model: string };
}

/** Whether a run's score depends on the other runs, as it does when judges compare two. */
const dependsOnRivals = ({ input }: Pick<Scored, 'input'>): boolean =>
  input.judgments.some(({ item }) => (item.runs?.length ?? 0) > 1);

/** The package's results also cover the runs that it may not hold, which a new run cannot be compared with in pairs. */
function officialScores(
  { id, results, official }: OpenPackage,
  scored: Scored,
): Pick<Score, 'unit' | 'measure' | 'subset' | 'value' | 'sampled'>[] {
  const listed = results?.scores.filter(({ task, standing }) => task === id && standing === 'official') ?? [];
  if (listed.length > 0 && !dependsOnRivals(scored)) return listed;
  return scored.scores.runs.filter((run) => official.has(run.id)).flatMap((run) => run.scores);
}

function rowsOf(opened: OpenPackage, scored: Scored, estimates: Estimates | undefined, graded?: Graded): Row[] {
  const rivals = officialScores(opened, scored).filter(({ subset }) => subset === 'all');
  const series = officialSeries({ ...scored.scores, units: scoredUnitsOf(scored.kind, scored.input.setup.rules) });
  const rowOf = (run: string, score: Score): Row => {
    if (score.subset !== 'all' || !series.some((one) => isOf(one, score))) return { run, ...score };
    const own = graded?.of(run, score);
    const withModel = graded && own && { model: graded.model, value: own.value, upper: own.upper };
    if (score.value === null) return { run, ...score, with_model: withModel };
    const values = rivals.flatMap((rival) => (isOf(rival, score) ? (figureOf(rival) ?? []) : []));
    const sign = scored.scores.measures.find(({ name }) => name === score.measure)?.lowerIsBetter ? -1 : 1;
    const placeAt = (own: number): number => 1 + values.filter((value) => sign * (value - own) > TIE_TOLERANCE).length;
    const ends = (score.sampled ? [score.sampled.estimate] : [score.upper ?? 0, score.value]).map(placeAt);
    const place = { best: Math.min(...ends), worst: Math.max(...ends), among: values.length };
    return { run, ...score, place, automatic_estimate: estimates?.of(run, score), with_model: withModel };
  };
  const later = new Set(scored.input.runs.filter((run) => run.later).map(({ id }) => id));
  const runs = scored.scores.runs.filter(({ id }) => later.has(id));
  return runs.flatMap(({ id, scores }) => scores.map((score) => rowOf(id, score)));
}

function textOf(
  rows: readonly Row[],
  estimates: Estimates | undefined,
  { scores, sample }: Scored,
  graded?: Graded,
): string {
  const shown = rows.filter((row) => row.place ?? row.with_model);
  if (shown.length === 0) {
    return `${say({ en: 'No score yet. Write what there is to judge with --unjudged, and give it back with --judgments.', fr: 'Pas encore de score. Écrivez ce qui reste à juger avec --unjudged, puis redonnez-le avec --judgments.' })}\n`;
  }
  const placeText = ({ place }: Row): string =>
    !place?.among ? '' : `${[...new Set([place.best, place.worst])].join('–')} / ${place.among + 1}`;
  const header = say({
    en: 'Run|Measure|Score|Judged share|Place|Automatic estimate',
    fr: 'Run|Mesure|Score|Part jugée|Place|Estimation automatique',
  });
  const cells = [
    header.split('|'),
    ...shown.map((row) => [
      row.run,
      headerOf(scores, row, cliLanguage()),
      rangeText(row),
      figure(row.judgedShare, 2),
      placeText(row),
      isRange(row) ? figure(row.automatic_estimate ?? null) : '',
    ]),
  ];
  const usual = estimates ? cells : cells.map((row) => row.slice(0, -1));
  const ofModel = [
    say({ en: `With ${graded?.model}`, fr: `Avec ${graded?.model}` }),
    ...shown.map((row) => (row.with_model ? rangeText({ ...row, ...row.with_model }) : '')),
  ];
  const ofSample = [
    say({ en: 'Estimate from the sample', fr: 'Estimation par échantillon' }),
    ...shown.map(({ sampled }) => (sampled ? estimateText(sampled) : figure(null))),
  ];
  const withModel = graded ? usual.map((row, at) => row.toSpliced(3, 0, ofModel[at] ?? '')) : usual;
  const table = textTable(sample ? withModel.map((row, at) => row.toSpliced(2, 0, ofSample[at] ?? '')) : withModel);
  const notes: Localized[] = [
    { en: 'Place: among the official runs and this one.', fr: 'Place : parmi les runs officiels et celui-ci.' },
  ];
  if (sample) notes.push(describeSample(sample));
  if (scores.measures.some(({ external }) => external)) {
    notes.push({
      en: 'The task also has external measures, which only its organizers can compute.',
      fr: 'La tâche a aussi des mesures externes, que seuls ses organisateurs peuvent calculer.',
    });
  }
  if (shown.some(({ provisional }) => provisional)) notes.push(provisionalNote(scores));
  if (shown.some(isRange)) notes.push(RANGE_NOTE);
  if (estimates && shown.some(isRange)) {
    notes.push({
      en: 'The estimate is automatic, and replaces no verdict.',
      fr: 'L’estimation est automatique, et ne remplace aucun verdict.',
    });
    for (const check of estimates.checks.filter((one) => shown.some((row) => isOf(row, one) && isRange(row)))) {
      const name = headerOf(scores, check, cliLanguage());
      const mean = figure(check.mean_error, 3);
      const most = figure(check.largest_error, 3);
      const tau = figure(check.tau, 2);
      notes.push({
        en: `${name}: leaving each team out, it is off by ${mean} on average and ${most} at most (Kendall’s tau ${tau}).`,
        fr: `${name} : en écartant chaque équipe, elle se trompe de ${mean} en moyenne et de ${most} au plus (tau de Kendall ${tau}).`,
      });
    }
  }
  notes.push(...(graded?.notes ?? []));
  return `${table}\n${notes.map(say).join('\n')}\n`;
}

function refuseToOverwrite(paths: readonly string[], { unjudged, judgments }: ScorePackageOptions): void {
  if (unjudged === undefined || ![...paths, judgments].some((path) => path && resolve(path) === resolve(unjudged)))
    return;
  throw new CliRefusal({
    en: '--unjudged names a file that the command reads, which would be lost. Give it another name.',
    fr: '--unjudged désigne un fichier que la commande lit, et qui serait perdu. Donnez-lui un autre nom.',
  });
}

/** Null if the command only had to estimate the cost. */
async function gradedIfAsked(
  opened: OpenPackage,
  options: ScorePackageOptions,
  problems: InputProblems,
): Promise<Graded | null | undefined> {
  const { endpoint, model } = options;
  if (endpoint === undefined || model === undefined) return undefined;
  const { gradeNewRuns } = await import('../grade/score-with-grader.js');
  return gradeNewRuns(opened, { ...options, endpoint, model }, problems);
}

export async function scoreWithPackage(paths: string[], options: ScorePackageOptions): Promise<void> {
  refuseToOverwrite(paths, options);
  const problems = new InputProblems(options);
  const opened = await packageWithRuns(paths, options, problems);
  if (dependsOnRivals(opened)) problems.add(absentRuns(opened.results, opened.id));
  const scored = await scoreWithSample(opened, options, problems);
  const estimates = await ESTIMATES[opened.kind]?.({ ...opened, ...scored }, options, problems);
  const graded = await gradedIfAsked(opened, options, problems);
  if (graded === null) return;
  const rows = rowsOf(opened, scored, estimates, graded);
  const unjudged = options.unjudged === undefined ? undefined : await writeUnjudged(options.unjudged, scored);
  if (options.xlsx !== undefined)
    await (await import('../save-workbook.js')).saveWorkbook(options.xlsx, scored, cliLanguage());
  const result = {
    scores: rows.map((row) => ({ task: opened.id, ...jsonRowOf(row) })),
    sample: jsonSampleOf(scored.sample),
    estimate_check: estimates?.checks ?? [],
    grader: graded?.json,
    unjudged,
  };
  problems.print(result, () => {
    process.stdout.write(textOf(rows, estimates, scored, graded));
    if (unjudged === undefined) return;
    tell({
      en: `Items left to judge: ${unjudged}. Fill in ${options.unjudged}, then give that file to --judgments.`,
      fr: `Items restant à juger : ${unjudged}. Remplissez ${options.unjudged}, puis donnez ce fichier à --judgments.`,
    });
  });
}
