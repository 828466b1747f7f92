import type { Localized } from '../../evaluation/language.js';
import type { Problem, Severity } from '../problem.js';

/** A problem that has not been given its place yet. */
export type Finding = Pick<Problem, 'severity' | 'code' | 'message'>;

interface Entry<Args extends unknown[]> {
  severity: Severity;
  message: (...args: Args) => Localized;
}

export function error<Args extends unknown[]>(message: (...args: Args) => Localized): Entry<Args> {
  return { severity: 'error', message };
}

export function warning<Args extends unknown[]>(message: (...args: Args) => Localized): Entry<Args> {
  return { severity: 'warning', message };
}

type Catalog<Entries extends Record<string, Entry<never>>> = {
  [Code in keyof Entries]: (...args: Parameters<Entries[Code]['message']>) => Finding;
};

/** The keys are the problems' public codes. */
export function catalog<Entries extends Record<string, Entry<never>>>(entries: Entries): Catalog<Entries> {
  const makers = Object.entries(entries).map(([code, { severity, message }]) => [
    code,
    (...args: never): Finding => ({ severity, code, message: message(...args) }),
  ]);
  return Object.fromEntries(makers) as Catalog<Entries>;
}

/** Control characters could act on a terminal, and some cannot be stored. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n]/g, ' ').replace(/[\p{Cc}\p{Cs}]/gu, '\uFFFD');
}

/** The start of a user's text, fit for a message. */
export function excerpt(text: string, length = 80): string {
  if (text.length <= length) return printable(text);
  const points = [...text.slice(0, 2 * length + 2)];
  return printable(points.slice(0, length).join('')) + (points.length > length ? '…' : '');
}

export function quoteEn(text: string): string {
  return `"${excerpt(text)}"`;
}

export function quoteFr(text: string): string {
  return `« ${excerpt(text)} »`;
}

export function firstFew(texts: readonly string[], count = 10): string {
  const shown = texts.slice(0, count).map((text) => excerpt(text, 40));
  return shown.join(', ') + (texts.length > count ? '…' : '');
}
