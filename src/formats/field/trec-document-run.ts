import type { RankedDocument } from '../../evaluation/retrieval/document-ranking.js';
import { RETRIEVAL_PROBLEMS } from '../messages/retrieval.js';
import type { ProblemList } from '../report.js';
import type { Source } from '../source.js';
import { type RankedLine, RunColumns } from './run-columns.js';
import { readSpacedFields } from './spaced-fields.js';
import { TopicRanking } from './topic-ranking.js';

const [TOPIC, DOCUMENT, RANK, SCORE, FIELD_COUNT] = [0, 2, 3, 4, 6] as const;
/** The largest number in single precision. It stands for infinity, which JSON lacks. */
const MAX_SCORE = 3.4028234663852886e38;

/**
 * Reads `topic Q0 document rank score tag` as trec_eval does: each topic's documents come back in its order.
 * A caller that is done with one run may give its `columns` for the next.
 */
export async function readDocumentRun(
  source: Source,
  problems: ProblemList,
  columns = new RunColumns(),
): Promise<Map<string, TopicRanking>> {
  const { report } = problems;
  columns.clear();
  const rowsByTopic = new Map<string, number[]>();
  let topic = Buffer.alloc(0);
  let rows: number[] = [];
  await readSpacedFields(source, report, (fields) => {
    const { line } = fields;
    const score = fields.count < FIELD_COUNT ? NaN : fields.number(SCORE);
    if (fields.isComment(!Number.isNaN(score))) return;
    if (fields.count < FIELD_COUNT) return report(RETRIEVAL_PROBLEMS['invalid-ranking-line'](), line);
    if (Number.isNaN(score)) return report(RETRIEVAL_PROBLEMS['invalid-document-score'](fields.text(SCORE)), line);
    if (!fields.is(TOPIC, topic)) {
      const name = fields.text(TOPIC);
      topic = Buffer.from(name);
      rows = rowsByTopic.get(name) ?? [];
      rowsByTopic.set(name, rows);
    }
    const bounded = Math.max(-MAX_SCORE, Math.min(MAX_SCORE, score));
    const rank = fields.number(RANK);
    rows.push(columns.add(fields.block, fields.start(DOCUMENT), fields.end(DOCUMENT), bounded, rank, line));
  });
  if (rowsByTopic.size === 0 && problems.errorCount === 0) report(RETRIEVAL_PROBLEMS['no-documents-listed']());

  const reordered: number[] = [];
  const run = new Map<string, TopicRanking>();
  for (const [name, own] of rowsByTopic) {
    const ranking = new TopicRanking(columns, own);
    run.set(name, ranking);
    for (const { id, line } of ranking.repeats) report(RETRIEVAL_PROBLEMS['document-twice'](id, name), line);
    const moved = ranking.firstMovedLine();
    if (moved !== null) reordered.push(moved);
  }
  if (reordered.length > 0) report(RETRIEVAL_PROBLEMS['ranks-against-scores'](reordered.length), reordered[0]);
  return run;
}

export function reportRepeats(
  topic: string,
  lines: readonly Omit<RankedLine, 'score'>[],
  { report }: ProblemList,
): void {
  const seen = new Set<string>();
  for (const { id, line } of lines) {
    const before = seen.size;
    if (seen.add(id).size === before) report(RETRIEVAL_PROBLEMS['document-twice'](id, topic), line);
  }
}

/** An id as one field: spaces, and a `#` that some tools take for a comment, are written as in a URL. */
export function trecId(id: string): string {
  return id.replace(/\s|^#/g, encodeURIComponent);
}

/** The ids that a field may stand for, the likeliest first. */
export function idsMeantBy(field: string): string[] {
  const spaced = field.replace(/%20|%C2%A0|%E[1-3]%[89AB][\dA-F]%[89AB][\dA-F]|^%23/g, decodeURIComponent);
  return [...new Set([field, spaced, spaced.normalize('NFC')])];
}

/** One topic's lines. The documents must be in the order of `compareRanked`. */
export function writeDocumentRun(topic: string, documents: readonly RankedDocument[], tag: string): string {
  return documents
    .map(({ id, score }, index) => `${trecId(topic)} Q0 ${trecId(id)} ${index + 1} ${score} ${tag}\n`)
    .join('');
}
