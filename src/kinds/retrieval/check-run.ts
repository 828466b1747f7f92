import { groupByKnown } from '../../evaluation/collections.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import { compareRanked } from '../../evaluation/retrieval/document-ranking.js';
import { idsMeantBy, reportRepeats, trecId } from '../../formats/field/trec-document-run.js';
import { RETRIEVAL_PROBLEMS } from '../../formats/messages/retrieval.js';
import { mapWithPauses } from '../../formats/pause.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import { hasColumns, readTable, type Table } from '../../formats/table/table.js';
import { RUN_SYNONYMS } from '../../formats/table/words.js';
import { parseDecimal } from '../../formats/values.js';
import {
  checkCoverage,
  checkedRun,
  type DocumentLookup,
  type Line,
  questionFinder,
  rankLines,
  reportNumber,
  type RunContext,
} from '../run-lines.js';
import { RUN_PROBLEMS } from '../run-messages.js';
import { DOCUMENT_WORDS, documentRunDialect, TOPIC_WORDS } from './field-files.js';

const DOCUMENTS_A_LOOKUP = 500;
const COLUMNS = ['question', 'document', 'rank', 'score'];

const SHAPE: TableShape = {
  columns: COLUMNS,
  synonyms: new Map([
    ...[...RUN_SYNONYMS].filter(([, column]) => COLUMNS.includes(column)),
    ...vocabulary({ question: TOPIC_WORDS, document: DOCUMENT_WORDS }),
  ]),
  numbers: ['rank', 'score'],
  isRun: true,
  fits: (columns) => columns.includes('question') && columns.includes('document'),
};

function scoreIn(row: Row, isRequired: boolean): number | null {
  const text = isRequired ? row.requiredText('score') : row.text('score');
  return text === null ? null : (parseDecimal(text) ?? reportNumber(row, 'score', text));
}

/** An unknown topic is reported on its first line alone, since it may have a thousand. */
function readLines({ rows }: Table, questions: readonly Question[], goesByScore: boolean): Promise<Line[]> {
  const questionOf = questionFinder(questions);
  const unknown = new Set<string | null>();
  return mapWithPauses(rows, (row) => {
    const topic = row.text('question');
    const question = unknown.has(topic) ? null : questionOf(row);
    if (!question && topic !== null) unknown.add(topic);
    const document = row.requiredId('document');
    const score = scoreIn(row, goesByScore);
    return { row, question, rank: null, nil: false, document, answer: null, passage: null, score };
  });
}

function inTrecOrder(lines: readonly Line[]): Line[] {
  const ranked = lines.map((line) => ({ line, id: trecId(line.document ?? ''), score: line.score ?? 0 }));
  return ranked.sort(compareRanked).map(({ line }) => line);
}

/** Gives each line the id that the corpus has for its document. */
async function findDocuments(lines: readonly Line[], lookUp: DocumentLookup): Promise<void> {
  const byDocument = [...groupByKnown(lines, ({ document }) => document)];
  for (let start = 0; start < byDocument.length; start += DOCUMENTS_A_LOOKUP) {
    const batch = byDocument.slice(start, start + DOCUMENTS_A_LOOKUP);
    const ids = batch.flatMap(([written]) => idsMeantBy(written));
    const known = await lookUp(ids, { withTexts: false });
    for (const [written, own] of batch) {
      const id = idsMeantBy(written).find((meant) => known.has(meant));
      for (const line of own) {
        if (id === undefined) line.row.report(RETRIEVAL_PROBLEMS['unknown-ranked-document'](written), 'document');
        else line.document = id;
      }
    }
  }
}

function checkRepeats({ id: question }: Question, lines: readonly Line[], problems: ProblemList): void {
  const given = lines.flatMap(({ document, row }) => (document ? { id: trecId(document), line: row.line } : []));
  given.sort((a, b) => a.line - b.line);
  reportRepeats(question, given, problems);
}

/** As for trec_eval, a document's rank is its place: a rank that the run skips is no miss. */
function closeGaps(lines: readonly Line[]): void {
  const sorted = lines.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  for (const [at, line] of sorted.entries()) line.rank = at + 1;
}

/** Checks the whole run. With any error, the run is refused and there are no responses. */
export async function checkRun(source: Source, context: RunContext): Read<{ responses: RunResponse[] }> {
  const { setup, questions, documents, converting = false } = context;
  const problems = new ProblemList(source.name);
  const { report } = problems;
  const table = await readTable(source, { ...SHAPE, dialects: [documentRunDialect(problems)] }, problems);
  if (table.complete && table.rows.length === 0) report(RUN_PROBLEMS['empty-run']());
  if (!hasColumns(table, ['question', 'document'], report) || table.rows.length === 0) return checkedRun([], problems);

  const goesByScore = table.columns.has('score') && !table.columns.has('rank');
  const lines = await readLines(table, questions, goesByScore);
  const limit = converting ? Infinity : setup.rules.maxAnswers.factual;
  const answered = await rankLines(table, goesByScore ? inTrecOrder(lines) : lines, () => limit);
  if (documents) await findDocuments(lines, documents);
  await mapWithPauses([...answered], ([question, own]) => {
    checkRepeats(question, own, problems);
    closeGaps(own);
  });
  if (table.complete && !converting) checkCoverage(questions, answered, report);
  return checkedRun([...answered.values()].flat(), problems);
}
