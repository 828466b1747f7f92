import { NIL } from '../../evaluation/model.js';
import { readFilledLines } from '../lines.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import { Unreadable } from '../report.js';
import type { Source } from '../source.js';
import type { Dialect } from '../table/shape.js';
import { TREC_LABEL_CODES } from '../table/words.js';
import { couldBeId, recordOf, sampleWords, splitWords } from './text.js';

const PLAIN = 'question document judgment answer';
const TAGGED = 'question tag document judgment answer';
const LISTED = 'question tag document judgment distinct answer';

/**
 * A correct item that is not marked distinct repeats another, and the file does not say which. As a verdict it would be
 * counted twice, so it is referred to an adjudicator.
 */
const FOR_AN_ADJUDICATOR = { role: 'judge', judge: 'NIST', referred: 'true' };

const isCode = (word = ''): boolean => /^-?\d$/.test(word);

/** NIST's judgment sets, and the judged runs that it sent back to the teams. Each line is a verdict. */
export const TREC_JUDGMENTS: Dialect = {
  name: 'trec-judgments',
  recognises(head) {
    const lines = sampleWords(head);
    const [[id = '', second = ''] = []] = lines;
    if (!couldBeId(id) || /^Q0$/i.test(second) || (lines.length === 1 && !/\d/.test(id))) return false;
    return [2, 3].some(
      (at) => isCode(lines[0]?.[at]) && lines.filter((words) => isCode(words[at])).length > lines.length / 2,
    );
  },
  async *read(source, report) {
    const layout = await layoutOf(source);
    const repeats: number[] = [];
    const names = layout.split(' ');
    for await (const { number, text } of readFilledLines(source)) {
      const { words, rest: answer } = splitWords(text, names.length - 1);
      const [document, code = '', distinct] = words.slice(names.indexOf('document'));
      const label = TREC_LABEL_CODES.get(Number(code));
      if (!isCode(code)) report(FIELD_PROBLEMS['invalid-trec-line'](layout), number);
      else if (label === undefined) report(FIELD_PROBLEMS['unknown-trec-judgment'](code), number, 'label');
      // A wrong NIL needs no verdict, whereas a right one belongs in the question's answers.
      else if (document !== NIL || label === 'correct') {
        const isRepeat = label === 'correct' && distinct === '0';
        if (isRepeat) repeats.push(number);
        const author = isRepeat ? FOR_AN_ADJUDICATOR : { role: 'verdict' };
        yield recordOf(number, { question: words[0], document, answer, label, ...author });
      }
    }
    if (repeats.length > 0) report(FIELD_PROBLEMS['repeats-to-place'](repeats.length), repeats[0]);
  },
};

/** Decided on the whole file, since a document or an answer may look like a code. Throws `Unreadable`. */
async function layoutOf(source: Source): Promise<string> {
  let first: { number: number; second: string | undefined } | undefined;
  const counts = { lines: 0, plain: 0, tagged: 0, marked: 0, sameSecond: 0, qrels: 0 };
  for await (const { number, text } of readFilledLines(source)) {
    const { words } = splitWords(text, 6);
    const [, second, third, fourth, fifth, sixth] = words;
    first ??= { number, second };
    counts.lines += 1;
    if (isCode(third)) counts.plain += 1;
    if (isCode(fourth)) counts.tagged += 1;
    if (sixth !== undefined && (fifth === '0' || (fifth === '1' && fourth === '1'))) counts.marked += 1;
    if (second === first.second) counts.sameSecond += 1;
    if (second === '0' && words.length === 4) counts.qrels += 1;
  }
  const { lines, plain, tagged, marked, sameSecond, qrels } = counts;
  if (qrels === lines) throw new Unreadable(FIELD_PROBLEMS['documents-without-answers'](), first?.number);
  if (plain === tagged && sameSecond === lines) {
    throw new Unreadable(FIELD_PROBLEMS['ambiguous-trec-lines'](PLAIN, TAGGED), first?.number);
  }
  if (plain >= tagged) return PLAIN;
  return marked === lines && lines > 1 ? LISTED : TAGGED;
}
