import { groupBy, memoize } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { textKey } from '../../evaluation/keys.js';
import { MODEL_ROLE, type ModelLabel } from '../../evaluation/model-labels.js';
import type { RunResponse } from '../../evaluation/model.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import { JUDGMENT_PROBLEMS } from '../../formats/messages/records.js';
import { TABLE_PROBLEMS } from '../../formats/messages/table.js';
import { mapWithPauses } from '../../formats/pause.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { fold, vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { JUDGMENT_SYNONYMS } from '../../formats/table/words.js';
import { parseDecimal } from '../../formats/values.js';
import { type Judged, remarksIn, type TableContext } from '../judgment-table.js';
import { KIND_PROBLEMS } from '../messages.js';
import { isModelRow, MODEL_COLUMNS, modelReader, roleIn } from '../model-rows.js';
import { questionFinder } from '../run-lines.js';
import { DIGEST, digestOf, type GradedItem, type GradedJudgment, LONGEST_EVIDENCE } from './item.js';
import { GRADE_PROBLEMS } from './messages.js';
import type { GradedRules, GradeTable, RowContext } from './rules.js';

const COMMON_COLUMNS = ['question', 'run', 'judge', 'role', 'label', 'evidence', 'referred', 'comment'];
/** They show the texts to whoever fills in a table, and are not read. */
const SHOWN_COLUMNS = ['question_text', 'answer'];

export function shapeOf({ ownColumns, dialects, synonyms }: GradeTable): TableShape {
  const columns = [...COMMON_COLUMNS, ...MODEL_COLUMNS, ...SHOWN_COLUMNS, ...ownColumns];
  const shared = [...JUDGMENT_SYNONYMS].filter(([, column]) => columns.includes(column));
  const own = vocabulary({ run: 'run id, run name, run tag, system, système', label: 'grade, note' });
  return {
    columns,
    dialects,
    synonyms: new Map([...shared, ...own, ...(synonyms ?? [])]),
    numbers: ['label'],
    longest: { evidence: LONGEST_EVIDENCE },
    fits: (found) => found.includes('question') && found.includes('label'),
  };
}

/** The digest of the answer that a row is about. Null after reporting that it names none. */
export function answerIn(row: Row, { response }: RowContext): string | null {
  const digest = row.text('answer_digest');
  if (digest !== null) {
    return DIGEST.test(digest) ? digest : row.report(GRADE_PROBLEMS['invalid-digest'](digest), 'answer_digest');
  }
  return response ? digestOf(response.answer ?? '') : row.report(TABLE_PROBLEMS['missing-value']('run'), 'run');
}

/** "A-" is not "A". */
const foldKeepingSigns = (name: string): string => fold(name) + (/[+\-−*]{1,5}$/.exec(name)?.[0] ?? '');

/** A grade is written as its value, its title in either language or its number. */
export function gradeFinder(
  { categories }: Scale,
  words?: ReadonlyMap<string, string>,
): (text: string) => string | null {
  return memoize((text: string) => {
    const number = parseDecimal(text, text.includes(',') ? ',' : '.');
    const word = fold(text);
    const named = (keyOf: (name: string) => string): Scale['categories'] =>
      categories.filter(({ value, title }) => [value, title.en, title.fr].map(keyOf).includes(keyOf(text)));
    if (number !== null) return categories.find((one) => one.number === number)?.value ?? null;
    const [alike, other] = word === '' ? [] : named(foldKeepingSigns);
    const found =
      named(textKey)[0] ?? (other ? null : alike) ?? categories.find((one) => one.value === words?.get(word));
    return found?.value ?? null;
  });
}

type Graded = GradedJudgment | ModelLabel<GradedItem>;

function rowReader(
  graded: GradedRules,
  { setup, questions }: TableContext,
  { namesJudges, isStored }: { namesJudges: boolean; isStored: boolean },
): (row: Row, responses: ReadonlyMap<string, RunResponse> | null) => Graded[] | 'unanswered' {
  const questionOf = questionFinder(questions);
  const scales = new Map(graded.scales(setup.rules).map((scale) => [scale.id, scale]));
  const modelIn = modelReader();
  const finderOf = memoize((scale: Scale) => gradeFinder(scale, graded.table.gradeWords));

  return (row, responses) => {
    const question = questionOf(row);
    if (!question) return [];
    const response = responses?.get(question.id) ?? null;
    if (responses && response?.answer == null) return 'unanswered';
    const items = graded.table.itemsIn(row, { setup, question, response });
    const role = roleIn(row, namesJudges ? 'judge' : 'verdict');
    const judge = role === 'judge' ? row.requiredId('judge') : role === 'adjudicator' ? row.id('judge') : null;
    const label = row.requiredText('label');
    if (!items[0] || role === null || label === null || (role === 'judge' && judge === null)) return [];

    const scale = scales.get(items[0].scale);
    const isFormer = !scale || graded.table.isFormer?.(items[0], setup.rules);
    const offScale = role === 'verdict' || isStored ? graded.table.gradeOffScale?.(label) : null;
    const grade = isFormer ? label : (finderOf(scale)(label) ?? offScale ?? null);
    if (grade === null) {
      const choices = scale?.categories.map(({ value }) => value) ?? [];
      return row.report(TABLE_PROBLEMS['invalid-choice'](label, choices), 'label') ?? [];
    }
    const evidence = row.text('evidence');
    if (role !== MODEL_ROLE) return items.map((item) => ({ item, judge, role, grade, evidence, ...remarksIn(row) }));
    const author = modelIn(row);
    return author ? items.map((item) => ({ ...author, item, grade, evidence })) : [];
  };
}

/** Reports the rows about runs that are not known, and returns the others by run. Null stands for no run. */
function byKnownRun(rows: readonly Row[], table: GradeTable, context: TableContext): Map<string | null, Row[]> {
  const byRun = groupBy(rows, (row) => (table.standsAlone(row) ? null : row.id('run')));
  const unknown = [...byRun.keys()].filter((name): name is string => name !== null && !context.runs.includes(name));
  const onOthers = unknown.flatMap((name) => byRun.get(name) ?? []);
  // If no row is on the runs that were given, their names are wrong.
  if (context.skipsOtherRuns && onOthers.length < rows.length) {
    onOthers[0]?.report(KIND_PROBLEMS['votes-on-other-runs'](onOthers.length, unknown));
  } else {
    for (const name of unknown) byRun.get(name)?.[0]?.report(KIND_PROBLEMS['unknown-run'](name, context.runs), 'run');
  }
  for (const name of unknown) byRun.delete(name);
  return byRun;
}

/** A later row replaces an earlier one. Without a column of judges, each row is a verdict. */
export async function readGrades(
  graded: GradedRules,
  source: Source,
  context: TableContext,
): Read<Judged<GradedJudgment>> {
  const problems = new ProblemList(source.name);
  const table = await readTable(source, shapeOf(graded.table), problems);
  if (!hasColumns(table, ['question', 'label'], problems.report))
    return { judgments: [], modelLabels: [], problems: problems.sorted() };
  if (table.complete && table.rows.length === 0) problems.report(JUDGMENT_PROBLEMS['no-judgments']());

  const isSkipped = (row: Row): boolean => Boolean(context.skipsUnlabelled) && row.text('label') === null;
  const skipped = table.rows.filter(isSkipped);
  skipped[0]?.report(PACKAGE_PROBLEMS['unlabelled-rows'](skipped.length));
  const rows = table.rows.filter((row) => !isSkipped(row));

  // A table to fill in has a column of judges, which its user may leave empty.
  const namesJudges = rows.some((row) => row.text('judge') !== null && !isModelRow(row));
  // What Palmares wrote must open again, even if the scale has lost a grade since.
  const isStored = source.inCampaignFolder === true && source.name.endsWith('/judgments.jsonl');
  const read = rowReader(graded, context, { namesJudges, isStored });
  const outcomes = new Map<Row, ReturnType<typeof read>>();
  // One run is in memory at a time.
  for (const [run, own] of byKnownRun(rows, graded.table, context)) {
    const firsts = run === null ? null : (await context.responsesOf(run)).filter(({ rank }) => rank === 1);
    const responses = firsts && new Map(firsts.map((response) => [response.question, response]));
    await mapWithPauses(own, (row) => outcomes.set(row, read(row, responses)));
  }
  const unanswered = rows.filter((row) => outcomes.get(row) === 'unanswered');
  unanswered[0]?.report(GRADE_PROBLEMS['label-without-answer'](unanswered.length));
  const all = rows.flatMap((row) => {
    const outcome = outcomes.get(row);
    return Array.isArray(outcome) ? outcome : [];
  });
  const judgments = all.filter((one) => 'role' in one);
  const modelLabels = all.filter((one) => 'model' in one);
  return { judgments, modelLabels, problems: problems.sorted() };
}
