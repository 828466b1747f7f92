import { groupBy } from '../../evaluation/collections.js';
import type { RunResponse } from '../../evaluation/model.js';
import { TRACE_COLUMN } from '../../evaluation/trace.js';
import { MAX_CITATIONS, MAX_RUN_BYTES } from '../../formats/limits.js';
import { mapWithPauses } from '../../formats/pause.js';
import type { Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import { vocabulary } from '../../formats/table/columns.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import { hasColumns, readTable } from '../../formats/table/table.js';
import { RUN_SYNONYMS } from '../../formats/table/words.js';
import { KIND_PROBLEMS } from '../messages.js';
import { MOST_WORDS } from '../plain/check-answers.js';
import {
  checkCoverage,
  checkedRun,
  type DocumentLookup,
  type Line,
  questionFinder,
  rankLines,
  type RunContext,
} from '../run-lines.js';
import { RUN_PROBLEMS } from '../run-messages.js';
import { TREC_RAG_RUN } from './field-runs.js';
import { LONGFORM_PROBLEMS } from './messages.js';
import { answerIn, copiesOf } from './read-answer.js';
import { countWords } from './sentences.js';
import { canReadDocuments, settingsIn } from './settings.js';

const DOCUMENTS_A_LOOKUP = 100;

const SHAPE: TableShape = {
  dialects: [TREC_RAG_RUN],
  columns: ['question', 'rank', 'answer', 'sentences', 'documents', TRACE_COLUMN],
  synonyms: new Map([...RUN_SYNONYMS, ...vocabulary({ answer: 'output, response, summary, text, texte, sortie' })]),
  numbers: ['rank'],
  lists: ['answer', 'sentences', 'documents', TRACE_COLUMN],
  longest: { documents: MAX_RUN_BYTES },
  isRun: true,
  fits: (columns) => columns.includes('question') && columns.includes('answer'),
};

interface Citation {
  row: Row;
  /** From 1. */
  sentence: number;
  document: string;
  /** The run brings the document's text. */
  hasCopy: boolean;
}

type CitedAnswer = Pick<Line, 'answer' | 'extras'> & { citations: Citation[] };

function readAnswer(row: Row): CitedAnswer {
  const { answer = null, sentences = null } = answerIn(row) ?? {};
  if (sentences === null) return { answer, citations: [] };
  const copies = copiesOf(row, new Set(sentences.flatMap(({ citations }) => citations)));
  const citations = sentences.flatMap((sentence, at) =>
    sentence.citations.map((document) => ({ row, sentence: at + 1, document, hasCopy: copies.has(document) })),
  );
  if (citations.length > MAX_CITATIONS) {
    row.report(LONGFORM_PROBLEMS['too-many-citations'](citations.length, MAX_CITATIONS), 'answer');
  }
  const documents = copies.size > 0 && { documents: JSON.stringify(Object.fromEntries(copies)) };
  return { answer, extras: { sentences: JSON.stringify(sentences), ...documents }, citations };
}

/** A folder may hold a run that was accepted under a higher limit. */
function checkLength({ row, answer }: Line, limit: number, isStored: boolean): void {
  const words = countWords(answer ?? '');
  if (words <= limit) return;
  const finding = KIND_PROBLEMS['text-too-long'](words, limit);
  row.report(isStored && words <= MOST_WORDS ? { ...finding, severity: 'warning' } : finding, 'answer');
}

async function checkCitations(citations: readonly Citation[], lookUp: DocumentLookup): Promise<void> {
  const byDocument = groupBy(citations, ({ document }) => document);
  const ids = [...byDocument.keys()];
  for (let start = 0; start < ids.length; start += DOCUMENTS_A_LOOKUP) {
    const batch = ids.slice(start, start + DOCUMENTS_A_LOOKUP);
    const known = await lookUp(batch);
    for (const { row, sentence, document } of batch.flatMap((id) =>
      known.has(id) ? [] : (byDocument.get(id) ?? []),
    )) {
      row.report(LONGFORM_PROBLEMS['citation-not-in-corpus'](sentence, document), 'answer');
    }
  }
}

/** Checks the whole run. With any error, the run is refused and there are no responses. */
export async function checkRun(source: Source, context: RunContext): Read<{ responses: RunResponse[] }> {
  const { setup, questions, documents, converting = false } = context;
  const settings = settingsIn(setup.rules);
  const problems = new ProblemList(source.name);
  const { report } = problems;
  const table = await readTable(source, SHAPE, problems);
  if (table.complete && table.rows.length === 0) {
    report(RUN_PROBLEMS['empty-run']());
    return checkedRun([], problems);
  }
  if (!hasColumns(table, ['question', table.columns.has('sentences') ? 'sentences' : 'answer'], report)) {
    return checkedRun([], problems);
  }

  const questionOf = questionFinder(questions);
  const limit = Math.min(settings.max_words || MOST_WORDS, MOST_WORDS);
  const lines = await mapWithPauses(table.rows, (row) => {
    const blank = { rank: null, nil: false, document: null, passage: null, score: null };
    const line = { ...blank, row, question: questionOf(row), ...readAnswer(row) };
    checkLength(line, limit, converting || source.inCampaignFolder === true);
    const trace = row.text(TRACE_COLUMN);
    return trace === null ? line : { ...line, extras: { ...line.extras, [TRACE_COLUMN]: trace } };
  });
  const answered = await rankLines(table, lines, () => 1);

  const citations = lines.flatMap((line) => line.citations);
  const needsCorpus = ({ hasCopy }: Citation): boolean => !hasCopy || settings.run_documents === 'hidden';
  if (documents) await checkCitations(citations.filter(needsCorpus), documents);
  if (problems.errorCount === 0) {
    const empty = lines.filter(({ answer }) => answer === null);
    empty[0]?.row.report(LONGFORM_PROBLEMS['answers-without-text'](empty.length), 'answer');
    const needsCitations = settings.citations !== 'none' && canReadDocuments(setup);
    if (needsCitations && citations.length === 0) report(LONGFORM_PROBLEMS['no-citations']());
  }
  if (table.complete && !converting) checkCoverage(questions, answered, report);
  return checkedRun(lines, problems);
}
