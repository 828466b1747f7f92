import type { InputProblems } from '../../../cli/offline/inputs.js';
import { setupOfKind } from '../../../cli/offline/kind-input.js';
import { groupBy, meanOf } from '../../../evaluation/collections.js';
import type { Scale } from '../../../evaluation/judging.js';
import { both } from '../../../evaluation/language.js';
import { namedByVersion } from '../../../evaluation/model-labels.js';
import type { Settings } from '../../../evaluation/rules.js';
import type { Agreement, Labelled } from '../../../evaluation/statistics/agreement.js';
import {
  agreementOfModels,
  type ModelAgreement,
  nearestCategory,
} from '../../../evaluation/statistics/model-agreement.js';
import { TABLE_PROBLEMS } from '../../../formats/messages/table.js';
import { ProblemList } from '../../../formats/report.js';
import type { Source } from '../../../formats/source.js';
import type { Row } from '../../../formats/table/row.js';
import { hasColumns, readTable } from '../../../formats/table/table.js';
import { agreementOn } from '../../agreement.js';
import { gradeFinder, shapeOf } from '../../graded/read-grades.js';
import { isModelRow, modelReader, roleIn } from '../../model-rows.js';
import { type Criterion, scaleOf } from '../criteria.js';
import { numbersOf } from '../items.js';
import { criterionIn, JUDGMENTS } from '../judgments.js';
import { RATING_PROBLEMS } from '../messages.js';
import { criteriaIn } from '../settings.js';
import { numberIn, rowsByCriterion } from '../setup-from-files.js';

interface Rated {
  scale: Scale;
  rows: Row[];
  /** Null after reporting that the row's label is not on the scale. */
  gradeIn(row: Row): string | null;
}

/** It may be a mean, which is no option of the scale. */
const isFinal = (row: Row): boolean => row.text('role') === 'verdict' && !Number.isInteger(numberIn(row));

/** An option that nobody chose changes no coefficient, so the numbers in the table are scale enough. */
function asShown(name: string, rows: Row[]): Rated {
  const numbers = [...new Set(rows.flatMap((row) => (isFinal(row) ? null : numberIn(row)) ?? []))];
  const categories = numbers.map((number) => ({ value: String(number), title: both('', ''), number }));
  const first = rows[0]?.text('scale_numbers');
  const unclear = rows.find((row) => numberIn(row) === null || row.text('scale_numbers') !== first);
  unclear?.report(RATING_PROBLEMS['criteria-needed'](name), 'label');
  return { scale: { id: name, title: both(name, name), categories }, rows, gradeIn: (row) => String(numberIn(row)) };
}

function asStated(criterion: Criterion, rows: Row[]): Rated {
  const scale = scaleOf(criterion);
  const find = gradeFinder(scale);
  const choices = scale.categories.map(({ value }) => value);
  const numbers = numbersOf(criterion);
  return {
    scale,
    rows: rows.filter((row) => (row.text('scale_numbers') ?? numbers) === numbers),
    gradeIn(row) {
      const label = row.text('label') ?? '';
      return find(label) ?? row.report(TABLE_PROBLEMS['invalid-choice'](label, choices), 'label');
    },
  };
}

function ratedIn(rows: Row[], settings: Settings = {}): Rated[] {
  const criteria = criteriaIn(setupOfKind({ kind: 'rating', set: settings }).rules);
  if (!('criteria' in settings)) return [...rowsByCriterion(rows)].map(([name, own]) => asShown(name, own));
  const byCriterion = groupBy(rows, (row) => criterionIn(row, criteria));
  return criteria.map((criterion) => asStated(criterion, byCriterion.get(criterion) ?? []));
}

/** Without the runs, an answer is known by its digest, or else by its run's name. */
const answerOf = (row: Row): string =>
  JSON.stringify([row.requiredId('question'), row.text('answer_digest') ?? row.requiredId('run')]);

/** A later row replaces an earlier one. */
function labelledIn({ scale, rows, gradeIn }: Rated): Labelled[] {
  return [...groupBy(rows, answerOf).values()].map((own) => ({
    unit: scale.id,
    labels: new Map(own.map((row) => [row.requiredId('judge') ?? '', gradeIn(row) ?? ''])),
  }));
}

/** An adjudicator's rating of one answer, or a final one, or else the judges' mean. */
function verdictIn(rows: readonly Row[], { scale, gradeIn }: Rated): string | null {
  const byRole = groupBy(rows, (row) => (row.text('judge') === null ? roleIn(row, 'verdict') : roleIn(row, 'judge')));
  const numberOf = (row: Row): number =>
    numberIn(row) ?? Number(scale.categories.find(({ value }) => value === gradeIn(row))?.number);
  const decision = (byRole.get('adjudicator') ?? byRole.get('verdict'))?.slice(-1);
  const latest = new Map(byRole.get('judge')?.map((row) => [row.text('judge'), row]));
  const mean = meanOf(decision ?? [...latest.values()], numberOf);
  return mean === null ? null : nearestCategory(String(mean), scale);
}

function modelsIn(rated: Rated): ModelAgreement[] {
  const modelIn = modelReader();
  const byAnswer = groupBy(rated.rows, answerOf);
  const labels = rated.rows.filter(isModelRow).flatMap((row) => {
    const author = modelIn(row);
    return author ? { ...author, answer: answerOf(row), label: rated.gradeIn(row) ?? '' } : [];
  });
  const latest = new Map(namedByVersion(labels).map((one) => [JSON.stringify([one.model, one.answer]), one]));
  return agreementOfModels(
    [...latest.values()].map(({ model, answer, label }) => {
      const verdict = verdictIn(byAnswer.get(answer) ?? [], rated);
      return { model, unit: rated.scale.id, label, verdict };
    }),
  );
}

/** How far the judges agree in a table of ratings that comes without its task. */
export async function agreementInRatings(
  source: Source,
  settings: Settings | undefined,
  inputs: InputProblems,
): Promise<{ agreement: Agreement[]; models: ModelAgreement[] }> {
  const problems = new ProblemList(source.name);
  const table = await readTable(source, shapeOf(JUDGMENTS), problems);
  const rows = hasColumns(table, ['question', 'judge', 'label'], problems.report) ? table.rows : [];
  const byJudges = rows.filter((row) => roleIn(row, 'judge') === 'judge' && row.requiredText('label') !== null);
  const rated = ratedIn(byJudges, settings);
  const labelled = rated.flatMap(labelledIn);
  const withLabels = rows.filter((row) => row.text('label') !== null);
  const models = rows.some(isModelRow) ? ratedIn(withLabels, settings).flatMap(modelsIn) : [];
  inputs.accept({ problems: problems.sorted() });
  const scales = rated.map(({ scale }) => scale);
  return { agreement: agreementOn(scales, labelled).map(({ title, ...row }) => row), models };
}
