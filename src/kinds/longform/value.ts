import type { Nugget, Question } from '../../evaluation/model.js';
import type { GradedResponse } from '../graded/judge.js';
import type { Worths } from './measures.js';
import { citationPartId, nuggetPartId } from './parts.js';
import { countWords, sentencesOf } from './sentences.js';

/**
 * All that the scores need of one answer, such as `["F?N", ["F", "", "PN"], 412, 80]`: a mark for each nugget, and
 * for each citation of each sentence. Null stands for no answer.
 */
export type LongformValue = [nuggets: string, sentences: string[], characters: number, words: number] | null;

export const UNJUDGED = '?';
const MARKS: Record<string, string> = { full: 'F', partial: 'P', none: 'N' };
const WORTHS: Record<string, number> = { F: 1, P: 0.5, N: 0 };

export function valueOf([first]: readonly GradedResponse[], { nuggets = [] }: Question): LongformValue {
  const answer = first?.response.answer;
  if (!first || answer == null) return null;
  const grades = new Map(first.grades.map(([id, grade]) => [id, grade]));
  const markOf = (part: string): string => MARKS[grades.get(part) ?? ''] ?? UNJUDGED;
  return [
    nuggets.map((nugget) => markOf(nuggetPartId(nugget))).join(''),
    sentencesOf(first.response).map(({ citations }, at) =>
      citations.map((id) => markOf(citationPartId(at, id))).join(''),
    ),
    [...answer.replace(/\s/g, '')].length,
    countWords(answer),
  ];
}

/** `unjudged` is what a missing verdict is taken to be worth. */
export function worthsOf(value: LongformValue, nuggets: readonly Nugget[], unjudged: 0 | 1): Worths {
  const [coverage = '', sentences = [], characters = 0] = value ?? [];
  const worthOf = (mark = MARKS.none as string): number => WORTHS[mark] ?? unjudged;
  return {
    nuggets: nuggets.map((nugget, at) => ({ ...nugget, worth: worthOf(coverage[at]) })),
    sentences: sentences.map((marks) => [...marks].map((mark) => worthOf(mark))),
    characters,
  };
}
