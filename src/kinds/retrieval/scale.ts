import type { Scale } from '../../evaluation/judging.js';
import { both } from '../../evaluation/language.js';
import { isRelevant } from '../../evaluation/retrieval/measures.js';

export const RELEVANCE = 'relevance';

/** The default grades, from 0. Judges read them in their own language. */
export const USUAL_GRADES = [
  both('Not relevant', 'Non pertinent'),
  both('Partly relevant', 'En partie pertinent'),
  both('Relevant', 'Pertinent'),
  both('Highly relevant', 'Très pertinent'),
];

/** Each has a digit key. */
export const MOST_GRADES = 10;

export function areGrades(names: readonly string[]): boolean {
  return names.length >= 2 && names.length <= MOST_GRADES && new Set(names).size === names.length;
}

/** A grade is stored as its number, so that renaming it changes no judgment. */
export function scaleOf(names: readonly string[]): Scale {
  const categories = names.map((name, number) => ({
    value: String(number),
    title: USUAL_GRADES.find(({ en }) => en === name) ?? both(name, name),
    number,
    credited: isRelevant(number),
  }));
  return { id: RELEVANCE, title: both('Relevance', 'Pertinence'), categories };
}
