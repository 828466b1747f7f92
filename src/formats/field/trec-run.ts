import { NIL } from '../../evaluation/model.js';
import { readFilledLines } from '../lines.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import { Unreadable } from '../report.js';
import type { Source } from '../source.js';
import type { Dialect } from '../table/shape.js';
import { parseDecimal } from '../values.js';
import { couldBeId, recordOf, sampleWords, splitWords } from './text.js';

const PLAIN = 'question tag document answer';
const RANKED = 'question Q0 document rank score tag answer';

function hasRankAndScore([, , , rank = '', score = '']: readonly string[]): boolean {
  return /^\d+$/.test(rank) && parseDecimal(score) !== null;
}

/** TREC QA's submissions. They have no header, and are recognised by a second word that most lines repeat. */
export const TREC_RUN: Dialect = {
  name: 'trec-run',
  recognises(head) {
    const lines = sampleWords(head);
    const [first = []] = lines;
    const [id = '', tag = '', document] = first;
    if (!couldBeId(id) || document === undefined) return false;
    // A table that lost its header has a rank there, or a cell of several words.
    if (/^[\d.]+$/.test(tag) && !(tag === '0' && hasRankAndScore(first))) return false;
    if (/^\s*\S+\t\S+ /.test(head) && !/^\s*\S+\t\S+ +\t/.test(head)) return false;
    if (lines.length === 1) return /\d/.test(id) && (document === NIL || /\d/.test(document));
    return lines.filter((words) => words[1] === tag).length > Math.max(lines.length / 2, 1);
  },
  async *read(source, report) {
    const isRanked = await hasRanks(source);
    let firstTag: string | undefined;
    for await (const { number, text } of readFilledLines(source)) {
      const { words, rest: answer } = splitWords(text, isRanked ? 6 : 3);
      const [question, , document, rank, score] = words;
      const tag = words[isRanked ? 5 : 1];
      firstTag ??= tag;
      if (document === undefined || tag === undefined || (isRanked && !hasRankAndScore(words))) {
        report(FIELD_PROBLEMS['invalid-trec-line'](isRanked ? RANKED : PLAIN), number);
      } else if (tag !== firstTag) report(FIELD_PROBLEMS['mixed-run-tags'](tag, firstTag ?? ''), number);
      else yield recordOf(number, { question, rank, document, answer, score });
    }
  },
};

/** Decided on the whole file, since an answer may itself start with two numbers. Throws `Unreadable`. */
async function hasRanks(source: Source): Promise<boolean> {
  let first: { number: number; words: string[] } | undefined;
  let cited = 0;
  let numbered = 0;
  let answered = 0;
  for await (const { number, text } of readFilledLines(source)) {
    const { words, rest } = splitWords(text, 6);
    first ??= { number, words };
    if (words.length < 3 || words[2] === NIL) continue;
    cited += 1;
    if (hasRankAndScore(words)) numbered += 1;
    if (rest !== '') answered += 1;
  }
  if (first === undefined) return false;
  if (/^Q?0$/i.test(first.words[1] ?? '') && (numbered > cited / 2 || hasRankAndScore(first.words))) {
    if (cited > 0 && answered === 0) throw new Unreadable(FIELD_PROBLEMS['documents-without-answers'](), first.number);
    return true;
  }
  if (numbered === cited && hasRankAndScore(first.words) && Number(first.words[3]) <= 1) {
    throw new Unreadable(
      FIELD_PROBLEMS['ambiguous-trec-lines'](PLAIN, 'question tag document rank score answer'),
      first.number,
    );
  }
  return false;
}
