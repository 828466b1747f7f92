import { type AnswerMatch, matchAnswer, NO_MATCH } from '../../evaluation/answer-match.js';
import type { Language } from '../../evaluation/language.js';
import { NIL, type Question, type RunResponse } from '../../evaluation/model.js';

export const referencesOf = ({ answers }: Question): string[] => answers.filter((answer) => answer !== NIL);

/** A line with NIL or an empty answer says that there is no answer. A run that has no line says nothing. */
export function abstainsRightly(response: RunResponse | undefined, { answers }: Question): boolean {
  return response?.answer === null && answers.includes(NIL);
}

export function matchOutput(response: RunResponse | undefined, question: Question, language: Language): AnswerMatch {
  if (abstainsRightly(response, question)) return { em: 1, f1: 1 };
  return response?.answer ? matchAnswer(response.answer, referencesOf(question), language) : NO_MATCH;
}
