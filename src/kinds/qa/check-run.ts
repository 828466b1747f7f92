import { codePointLength, textKey, yesNoKey } from '../../evaluation/keys.js';
import { NIL, type Question, type RunResponse } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { TRACE_COLUMN } from '../../evaluation/trace.js';
import { runDialects } from '../../formats/field/dialects.js';
import { MAX_LISTED_PROBLEMS } from '../../formats/limits.js';
import { QUESTION_PROBLEMS } from '../../formats/messages/records.js';
import { mapWithPauses } from '../../formats/pause.js';
import type { Problem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { RUN_SHAPE } from '../../formats/run-shape.js';
import type { Source } from '../../formats/source.js';
import type { Row } from '../../formats/table/row.js';
import { hasColumns, readTable, type Table } from '../../formats/table/table.js';
import { type DecimalMark, decimalMarkOf, parseDecimal } from '../../formats/values.js';
import {
  checkCoverage,
  checkedRun,
  type Line,
  questionFinder,
  rankLines,
  reportNumber,
  type RunContext,
} from '../run-lines.js';
import { RUN_PROBLEMS } from '../run-messages.js';
import { checkCitations } from './check-run-documents.js';

const SHAPE = { ...RUN_SHAPE, columns: [...RUN_SHAPE.columns, TRACE_COLUMN], lists: [TRACE_COLUMN] };

/** Checks the whole run. With any error, the run is refused and there are no responses. */
export async function checkRun(
  source: Source,
  { setup, questions, documents, converting }: RunContext,
): Promise<{ responses: RunResponse[]; problems: Problem[] }> {
  const problems = new ProblemList(source.name);
  const { report } = problems;
  const required = setup.hasDocuments ? 'required' : undefined;
  const dialects = runDialects({ questions, documents: converting ? 'source' : required });
  const table = await readTable(source, { ...SHAPE, dialects }, problems);
  if (table.complete && table.rows.length === 0 && (table.firstLine === null || table.columns.has('question'))) {
    report(RUN_PROBLEMS['empty-run']());
  } else if (hasColumns(table, requiredColumns(table, setup), report)) {
    const questionOf = questionFinder(questions);
    const mark = decimalMarkOf(table.columns.has('score') ? table.rows.flatMap((row) => row.text('score') ?? []) : []);
    const lines = await mapWithPauses(table.rows, (row) =>
      withTrace(readLine(row, questionOf(row), scoreOf(row, mark), setup)),
    );
    const limitOf = ({ type }: Question): number => setup.rules.maxAnswers[type];
    const groups = await rankLines(table, lines, limitOf);
    await mapWithPauses(converting ? [] : [...groups], ([question, group]) => {
      // Far past the limit the run is refused anyway, and comparing texts is slow.
      checkRepeats(question.id, group.slice(0, limitOf(question) + MAX_LISTED_PROBLEMS));
    });
    if (documents) await checkCitations(lines, documents, setup.rules.passageCheck);
    checkUnusedParts(lines, setup);
    if (table.complete && !converting) checkCoverage(questions, groups, report);
    return checkedRun(lines, problems);
  }
  return checkedRun([], problems);
}

function requiredColumns(table: Table, { rules, hasDocuments }: TaskSetup): string[] {
  const hasText = rules.units.some((unit) => table.columns.has(unit));
  const onlyNil = table.rows.every((row) => row.text('document') === NIL || isOnlyTrace(row));
  const citations = hasDocuments && !table.rows.every((row) => isNil(row) || isOnlyTrace(row)) ? ['document'] : [];
  return ['question', ...citations, ...(hasText || onlyNil ? [] : rules.units.slice(0, 1))];
}

/** Only capitals make NIL, and only without a document: "Nil" is also a river. */
function isNil(row: Row): boolean {
  return (row.text('document') ?? row.text('answer')) === NIL;
}

/** A system that failed says why. Unlike NIL, that line claims nothing, and earns nothing. */
function isOnlyTrace(row: Row): boolean {
  return row.text(TRACE_COLUMN) !== null && ['document', 'answer', 'passage'].every((part) => row.text(part) === null);
}

function readLine(row: Row, question: Question | null, score: number | null, setup: TaskSetup): Line {
  const answer = row.text('answer');
  const passage = row.text('passage');
  if (isOnlyTrace(row)) return { row, question, rank: null, nil: false, document: null, answer, passage, score };
  if (isNil(row) || (!setup.hasDocuments && answer === NIL)) {
    if ((answer ?? NIL) !== NIL || (passage ?? NIL) !== NIL) row.report(RUN_PROBLEMS['nil-with-text']());
    return { row, question, rank: null, nil: true, document: null, answer: null, passage: null, score };
  }

  const document = setup.hasDocuments ? row.requiredId('document') : null;
  if (question?.type === 'yesno' && yesNoKey(answer ?? '') === null) {
    row.report(QUESTION_PROBLEMS['invalid-yesno'](question.id, answer ?? ''), 'answer');
  }
  const length = codePointLength(passage ?? '');
  if (length > setup.rules.maxPassage) {
    row.report(RUN_PROBLEMS['passage-too-long'](length, setup.rules.maxPassage), 'passage');
  }
  return { row, question, rank: null, nil: false, document, answer, passage, score };
}

function withTrace(line: Line): Line {
  const trace = line.row.text(TRACE_COLUMN);
  return trace === null ? line : { ...line, extras: { [TRACE_COLUMN]: trace } };
}

function scoreOf(row: Row, mark: DecimalMark): number | null {
  const text = row.text('score');
  return text === null ? null : (parseDecimal(text, mark) ?? reportNumber(row, 'score', text));
}

function checkRepeats(id: string, group: readonly Line[]): void {
  const lineOf = new Map<string, number>();
  for (const { row, nil, document, answer, passage } of group) {
    if (!nil && answer === null && passage === null) continue;
    // No text key holds a line break.
    const key = answer === null ? `\n${document}\n${textKey(passage ?? '')}` : textKey(answer);
    const firstLine = lineOf.get(key);
    if (firstLine === undefined) lineOf.set(key, row.line);
    else row.report(RUN_PROBLEMS['repeated-answer'](id, firstLine), passage && !answer ? 'passage' : 'answer');
  }
}

/** Warns once of each kind of thing that will not count. Short answers are optional where passages are judged. */
function checkUnusedParts(lines: readonly Line[], { rules, hasDocuments }: TaskSetup): void {
  const answered = lines.filter((line) => !line.nil);
  const needed = rules.units.includes('passage') ? 'passage' : 'answer';
  const lacking = answered.filter((line) => line[needed] === null);
  lacking[0]?.row.report(RUN_PROBLEMS[`missing-${needed}`](lacking.length), needed);
  if (hasDocuments) return;
  answered.find(({ row }) => row.text('document') !== null)?.row.report(RUN_PROBLEMS['unused-documents'](), 'document');
}
