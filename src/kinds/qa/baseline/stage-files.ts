import { codePointLength } from '../../../evaluation/keys.js';
import { QUESTION_TYPES } from '../../../evaluation/model.js';
import type { TaskRules } from '../../../evaluation/rules.js';
import { catalog, error, quoteEn, quoteFr } from '../../../formats/messages/catalog.js';
import { TABLE_PROBLEMS } from '../../../formats/messages/table.js';
import { type NativeForm, writeTable } from '../../../formats/native.js';
import type { Read } from '../../../formats/problem.js';
import type { Source } from '../../../formats/source.js';
import type { Row } from '../../../formats/table/row.js';
import { readRows } from '../../../formats/table/table.js';
import { decimalMarkOf, parseDecimal } from '../../../formats/values.js';
import { type DocumentLookup, questionFinder } from '../../run-lines.js';
import { RUN_PROBLEMS } from '../../run-messages.js';
import { checkCitations } from '../check-run-documents.js';
import { type Analysis, ANSWER_KINDS, type AskedQuestion, type Passage } from './model.js';

export const STAGE_PROBLEMS = catalog({
  'invalid-confidence': error((value: string) => ({
    en: `${quoteEn(value)} is not a score from 0 to 1. Scale the scores, or leave the column out.`,
    fr: `${quoteFr(value)} n’est pas un score de 0 à 1. Ramenez les scores à cette échelle, ou omettez la colonne.`,
  })),
});

const ANALYSIS_COLUMNS = ['question', 'type', 'kind', 'keywords'];
const PASSAGE_COLUMNS = ['question', 'document', 'passage', 'score'];

export function writeAnalysis(analysis: readonly Analysis[], form: NativeForm): string {
  const records = analysis.map((one) => ({ ...one, keywords: one.keywords.join(' ') }));
  return writeTable(records, ANALYSIS_COLUMNS, form);
}

export function writePassages(passages: readonly Passage[], form: NativeForm): string {
  const records = passages.map((one) => ({ ...one }));
  return writeTable(records, PASSAGE_COLUMNS, form);
}

export async function readAnalysis(
  source: Source,
  questions: readonly AskedQuestion[],
): Read<{ analysis: Analysis[] }> {
  const { rows, problems } = await readRows(source, { columns: ANALYSIS_COLUMNS }, ['question', 'keywords']);
  const questionOf = questionFinder(questions);
  const lineOf = new Map<string, number>();
  const analysis: Analysis[] = [];
  for (const row of rows) {
    const question = questionOf(row);
    const type = row.choice('type', QUESTION_TYPES, question?.type ?? 'factual');
    const kind = row.choice('kind', ANSWER_KINDS, 'phrase');
    if (!question || !type || !kind) continue;
    const firstLine = lineOf.get(question.id);
    if (firstLine === undefined) lineOf.set(question.id, row.line);
    else row.report(TABLE_PROBLEMS['duplicate-id'](question.id, firstLine), 'question');
    analysis.push({ question: question.id, type, kind, keywords: row.text('keywords')?.split(/\s+/) ?? [] });
  }
  return { analysis, problems: problems.sorted() };
}

/** A question's passages rank in the order of the file. */
export async function readPassages(
  source: Source,
  questions: readonly AskedQuestion[],
  { maxPassage, passageCheck }: TaskRules,
  documents: DocumentLookup,
): Read<{ passages: Passage[] }> {
  const shape = { columns: PASSAGE_COLUMNS, numbers: ['score'] };
  const { rows, problems } = await readRows(source, shape, ['question', 'document', 'passage']);
  const questionOf = questionFinder(questions);
  const mark = decimalMarkOf(rows.flatMap((row) => row.text('score') ?? []));
  const read: (Passage & { row: Row })[] = [];
  for (const row of rows) {
    const question = questionOf(row);
    const document = row.requiredId('document');
    const passage = row.requiredText('passage');
    const written = row.text('score') ?? '1';
    const score = parseDecimal(written, mark) ?? -1;
    if (score < 0 || score > 1) row.report(STAGE_PROBLEMS['invalid-confidence'](written), 'score');
    const length = codePointLength(passage ?? '');
    if (length > maxPassage) row.report(RUN_PROBLEMS['passage-too-long'](length, maxPassage), 'passage');
    if (question && document && passage) read.push({ row, question: question.id, document, passage, score });
  }
  await checkCitations(read, documents, passageCheck);
  return { passages: read.map(({ row, ...passage }) => passage), problems: problems.sorted() };
}
