import { parseRecord } from '../json.js';
import { readFilledLines } from '../lines.js';
import { NUGGET_PROBLEMS } from '../messages/nuggets.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import type { Dialect } from '../table/shape.js';
import { isRecord } from '../values.js';
import { recordOf } from './text.js';

/** A line for each question, with no ids. Its assignments repeat that line for each run, and are read too. */
const NUGGETIZER: Dialect = {
  name: 'nuggetizer',
  recognises: (head) => /^\s*\{[^\n]*"nuggets"\s*:\s*\[/.test(head),
  async *read(source, report) {
    const seen = new Map<string, { line: number; list: string }>();
    for await (const line of readFilledLines(source)) {
      const record = parseRecord(line, report);
      if (record === null) continue;
      const { qid: question, nuggets: given } = record;
      if (typeof question !== 'string' || !Array.isArray(given)) {
        const missing = Array.isArray(given) ? 'qid' : 'nuggets';
        report(TABLE_PROBLEMS['missing-value'](missing), line.number, missing);
        continue;
      }
      const nuggets = (given as unknown[]).map((nugget) => {
        const { text = '', importance } = isRecord(nugget) ? nugget : { text: nugget, importance: undefined };
        return { question, nugget: '', text, importance };
      });
      const list = JSON.stringify(nuggets);
      const first = seen.get(question);
      if (first && first.list !== list) report(NUGGET_PROBLEMS['nuggets-differ'](question, first.line), line.number);
      if (first) continue;
      seen.set(question, { line: line.number, list });
      for (const nugget of nuggets) yield recordOf(line.number, nugget);
    }
  },
};

const TREC_HEADING = /^\s*Qid\s/;
const TREC_NUGGET = /^\s*(\d[\d.]*)[ \t]+(\d+)\t(vital|okay|[01](?:\.\d+)?)\t(.*)$/s;

/** A pyramid's weight is the number of assessors who found the nugget vital, over that of the question's best nugget. */
const LEAST_VITAL_WEIGHT = 0.5;

function worthOf(word: string): { importance: string; weight?: string } {
  if (Number.isNaN(Number(word))) return { importance: word };
  return { importance: Number(word) >= LEAST_VITAL_WEIGHT ? 'vital' : 'okay', weight: word };
}

/** TREC QA's definition and "other" questions, 2003 to 2007: question, number, importance or weight, and text. */
const TREC_NUGGETS: Dialect = {
  name: 'trec-nuggets',
  recognises(head) {
    const first = head.split('\n').find((line) => line.trim() !== '' && !TREC_HEADING.test(line));
    return TREC_NUGGET.test(first ?? '');
  },
  async *read(source, report) {
    for await (const { number, text: line } of readFilledLines(source)) {
      if (TREC_HEADING.test(line)) continue;
      const [, question, nugget, worth, text] = TREC_NUGGET.exec(line) ?? [];
      if (worth === undefined) report(NUGGET_PROBLEMS['not-a-trec-nugget'](), number);
      else yield recordOf(number, { question, nugget, text, ...worthOf(worth) });
    }
  },
};

export const NUGGET_DIALECTS: readonly Dialect[] = [NUGGETIZER, TREC_NUGGETS];
