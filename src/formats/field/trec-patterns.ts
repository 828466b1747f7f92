import { readFilledLines } from '../lines.js';
import type { Dialect } from '../table/shape.js';
import { couldBeId, recordOf, sampleWords, SPACES, splitWords } from './text.js';

/** As the news corpora number their documents: AP880212-0001, NYT19990414.0485, LTW_ENG_20060120.0125. */
export function isDocumentNumber(word: string): boolean {
  return /^[A-Z][A-Z_]+\d+[-.][\d.-]*\d$/.test(word);
}

/** A question's id, a regular expression that may hold spaces, and perhaps the documents that support it. */
export const TREC_PATTERNS: Dialect = {
  name: 'trec-patterns',
  recognises(head) {
    const [[id = ''] = []] = sampleWords(head);
    return couldBeId(id) && /\d/.test(id);
  },
  async *read(source) {
    for await (const { number, text } of readFilledLines(source)) {
      const { words, rest } = splitWords(text, 1);
      yield recordOf(number, { question: words[0], ...patternAndDocuments(rest) });
    }
  },
};

function patternAndDocuments(text: string): { pattern: string; documents: string[] } {
  const tab = text.indexOf('\t');
  if (tab >= 0) return { pattern: text.slice(0, tab), documents: text.slice(tab).trim().split(SPACES) };
  const words = text.split(' ');
  const end = Math.max(words.findLastIndex((word) => word !== '' && !isDocumentNumber(word)) + 1, 1);
  return { pattern: words.slice(0, end).join(' '), documents: words.slice(end).filter((word) => word !== '') };
}
