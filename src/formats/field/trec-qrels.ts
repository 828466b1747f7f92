import type { Qrels } from '../../evaluation/retrieval/document-ranking.js';
import { RETRIEVAL_PROBLEMS } from '../messages/retrieval.js';
import type { ProblemList, ReportProblem } from '../report.js';
import type { Source } from '../source.js';
import { readSpacedFields } from './spaced-fields.js';

const [TOPIC, DOCUMENT, GRADE, FIELD_COUNT] = [0, 2, 3, 4] as const;

/** Reads `topic 0 document grade`. `onLine` also gets each line, with its number. */
export async function scanQrels(
  source: Source,
  report: ReportProblem,
  onLine?: (topic: string, document: string, grade: number, line: number) => void,
): Promise<Qrels> {
  const qrels = new Map<string, Map<string, number>>();
  await readSpacedFields(source, report, (fields) => {
    const grade = fields.count === FIELD_COUNT ? fields.number(GRADE) : NaN;
    if (fields.isComment(Number.isSafeInteger(grade))) return;
    if (!Number.isSafeInteger(grade)) return report(RETRIEVAL_PROBLEMS['invalid-qrels-line'](), fields.line);
    const topic = fields.text(TOPIC);
    const document = fields.text(DOCUMENT);
    const grades = qrels.get(topic) ?? new Map<string, number>();
    if (grades.has(document)) report(RETRIEVAL_PROBLEMS['document-twice'](document, topic), fields.line);
    qrels.set(topic, grades.set(document, grade));
    onLine?.(topic, document, grade, fields.line);
  });
  return qrels;
}

export async function readQrels(source: Source, problems: ProblemList): Promise<Qrels> {
  const qrels = await scanQrels(source, problems.report);
  if (qrels.size === 0 && problems.errorCount === 0) problems.report(RETRIEVAL_PROBLEMS['no-documents-listed']());
  return qrels;
}
