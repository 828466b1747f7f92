import { memoize } from './collections.js';
import type { Item, Question, QuestionType } from './model.js';

const BEYOND_ASCII = /\P{ASCII}/u;
const SINGLE_QUOTES = /[‘’‚‛ʼ‹›]/g;
// French typography puts a space inside guillemets; it belongs to the mark.
const DOUBLE_QUOTES = /« ?| ?»|[“”„‟]/g;
const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;

/** Going through upper case merges ß with ss and ς with σ. The dotless ı is a letter of its own, so it stays out. */
function foldCase(text: string): string {
  return text.toLowerCase().replace(/[^ı]+/g, (part) => part.toUpperCase().toLowerCase());
}

/** Two texts with one key are the same to a judge. Accents, digits and punctuation stay: "1,5" is not "15". */
export function textKey(text: string): string {
  const spaced = text.replace(UNTIDY_SPACE, ' ').trim();
  if (!BEYOND_ASCII.test(spaced)) return spaced.toLowerCase();
  return foldCase(spaced.normalize('NFC')).normalize('NFC').replace(SINGLE_QUOTES, "'").replace(DOUBLE_QUOTES, '"');
}

const YES_NO = new Map<string, 'yes' | 'no'>([
  ['yes', 'yes'],
  ['oui', 'yes'],
  ['true', 'yes'],
  ['vrai', 'yes'],
  ['no', 'no'],
  ['non', 'no'],
  ['false', 'no'],
  ['faux', 'no'],
]);

export function yesNoKey(text: string): 'yes' | 'no' | null {
  return YES_NO.get(textKey(text)) ?? null;
}

/** The identity of an item, with `keyOf` deciding which texts are the same. */
export function itemKeyBy(item: Item, type: QuestionType, keyOf: (text: string) => string): string {
  const answer =
    item.answer === null ? null : ((type === 'yesno' ? yesNoKey(item.answer) : null) ?? keyOf(item.answer));
  const passage = item.passage === null ? null : keyOf(item.passage);
  return JSON.stringify([item.question, item.unit, item.document, answer, passage]);
}

export function itemKey(item: Item, type: QuestionType): string {
  return itemKeyBy(item, type, textKey);
}

/** `itemKeyBy` for the items of these questions, remembering the items that it has seen. */
export function itemKeyer(questions: readonly Question[], keyOf = textKey): (item: Item) => string {
  const types = new Map(questions.map(({ id, type }) => [id, type]));
  return memoize((item: Item) => itemKeyBy(item, types.get(item.question) ?? 'factual', keyOf));
}

/** A text's length as the limit on passages counts it: Unicode code points, after NFC. */
export function codePointLength(text: string): number {
  return [...text.normalize('NFC')].length;
}
