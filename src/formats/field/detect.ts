import { firstObject } from '../json.js';
import { HEAD_LENGTH, readHead } from '../lines.js';
import { ProblemList } from '../report.js';
import { bufferSource, type Source } from '../source.js';
import type { TableShape } from '../table/shape.js';
import { readTable } from '../table/table.js';
import { unpack } from '../unpack.js';
import { BEIR_QUERIES } from './beir.js';
import type { Content } from './contents.js';
import { questionDialects, runDialects } from './dialects.js';
import { NUGGET_DIALECTS } from './nuggets.js';
import { sampleWords } from './text.js';
import { TREC_JUDGMENTS } from './trec-judgments.js';
import { isDocumentNumber } from './trec-patterns.js';

/** The start of a text file, as dialects see it; empty for anything else. */
export async function headOf(source: Source): Promise<string> {
  const { head } = await readHead(await unpack(source));
  return head.includes('\0') ? '' : head;
}

/** What a file may hold, from its content: one answer if it is clear, and none if it is no table of any kind. */
export async function contentsOf(
  source: Source,
  shapes: Record<Exclude<Content, 'corpus'>, TableShape>,
): Promise<Content[]> {
  if (source.files) return ['corpus'];
  const head = await headOf(source);
  // BEIR's documents differ from its queries only by their title.
  if (BEIR_QUERIES.recognises(head) && 'title' in (firstObject(head) ?? {})) return ['corpus'];
  if (NUGGET_DIALECTS.some((dialect) => dialect.recognises(head))) return ['nuggets'];
  if (questionDialects('en').some((dialect) => dialect.recognises(head))) return ['questions'];
  if (head.trimStart().startsWith('<')) return ['corpus'];
  const lines = sampleWords(head);
  const isRun = runDialects({ questions: null }).some((dialect) => dialect.recognises(head));
  if (TREC_JUDGMENTS.recognises(head)) {
    const hasWrongAnswer = lines.some((words) => words.slice(2, 4).includes('-1'));
    const isQrels = lines.every((words) => words[1] === '0');
    return isRun && !hasWrongAnswer && !isQrels ? ['run', 'judgments'] : ['judgments'];
  }
  if (isRun) return ['run'];

  // A corpus may be far too large to read as a table, and its first lines name its columns.
  const isCut = head.length === HEAD_LENGTH && !head.trimStart().startsWith('[');
  const sample = isCut
    ? {
        ...bufferSource(source.name, head.slice(0, head.lastIndexOf('\n') + 1)),
        hints: { separator: source.hints?.separator },
      }
    : source;
  const has = async (content: keyof typeof shapes, ...required: string[]): Promise<boolean> => {
    const { columns } = await readTable(sample, { ...shapes[content], dialects: [] }, new ProblemList(source.name));
    return required.every((column) => columns.has(column));
  };
  if (await has('judgments', 'question', 'label')) return ['judgments'];
  if (await has('nuggets', 'question', 'nugget', 'text')) return ['nuggets'];
  if (await has('questions', 'id', 'text', 'type')) return ['questions'];
  if (await has('patterns', 'question', 'pattern')) return ['patterns'];
  for (const part of ['answer', 'passage', 'document']) if (await has('run', 'question', part)) return ['run'];
  if (!head.trimStart().startsWith('{') && (await has('questions', 'id', 'text'))) return ['questions'];
  return looksLikePatterns(lines) ? ['patterns'] : [];
}

/** Any text is a pattern, so this asks for TREC's own ids, and leaves out its lists of answers and of nuggets. */
function looksLikePatterns(lines: readonly string[][]): boolean {
  const isPattern = ([id = '', first]: string[]): boolean =>
    /^\d+(\.\d+)?$/.test(id) && first !== undefined && !isDocumentNumber(first);
  const areNuggets = lines.every(
    ([, number = '', weight = '']) => /^\d+$/.test(number) && /^([\d.]+|vital|okay)$/.test(weight),
  );
  return lines.every(isPattern) && !areNuggets;
}
