// What the kinds' answer forms share: models dress their answers, even when told not to.
import { textKey } from '../evaluation/keys.js';
import { MAX_SHORT_ANSWER_LENGTH } from '../formats/limits.js';
import type { SystemResponse } from './system.js';

/** A reasoning model may write its thoughts first, and be cut before they end. */
const THOUGHTS = /^\s*<think>.*?(<\/think>|$)/s;
const ANNOUNCEMENT = /^(?:final )?(?:answer|réponse(?: finale)?)\s?:\s*/i;
const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/;
/** The comma of "1,5" separates nothing. */
const BETWEEN_ITEMS = [/[|;]/, /, /];

export function responseWith(answer: string): SystemResponse {
  return { nil: false, document: null, answer, passage: null, score: null };
}

export const withoutThoughts = (text: string): string => text.replace(THOUGHTS, '');
export const withoutAnnouncement = (text: string): string => text.replace(ANNOUNCEMENT, '');

/** Without bold type, "Answer:", or a line that only introduces the next. */
export function linesIn(text: string): string[] {
  return text
    .split('\n')
    .map((line) => withoutAnnouncement(line.replaceAll('**', '').trim()))
    .map((line) => line.slice(0, MAX_SHORT_ANSWER_LENGTH).toWellFormed().trim())
    .filter((line) => line !== '' && !line.endsWith(':') && !line.startsWith('```'));
}

/** One a line, or all on one line. Each comes once. */
export function itemsIn(text: string): string[] {
  const lines = linesIn(text);
  const bulleted = lines.filter((line) => BULLET.test(line));
  const [only = ''] = lines;
  const separator = lines.length === 1 && bulleted.length === 0 && BETWEEN_ITEMS.find((one) => one.test(only));
  const listed = separator ? only.split(separator) : bulleted.length > 0 ? bulleted : lines;
  const items = listed.map((item) => item.replace(BULLET, '').trim());
  return items.filter((item, at) => item !== '' && items.findIndex((one) => textKey(one) === textKey(item)) === at);
}

/** The text's first words, as it spaces them. */
export function firstWords(text: string, count: number): string {
  const next = [...text.matchAll(/\S+/g)][count];
  return next ? text.slice(0, next.index).trimEnd() : text;
}
