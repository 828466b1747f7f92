import type { Language, Localized } from '../evaluation/language.js';
import { printable } from '../formats/messages/catalog.js';
import type { ShownProblem } from '../formats/problem.js';
import { type ScoredWith, type ScoreRow, scoreTables } from './offline/score-tables.js';

/** The input or the request was refused. The command prints the problems, then the message, and exits with 1. */
export class CliRefusal extends Error {
  constructor(
    message: Localized | string,
    readonly problems: readonly ShownProblem[] = [],
    /** Further fields of the JSON object. */
    readonly details: object = {},
  ) {
    super(typeof message === 'string' ? message : say(message));
  }
}

export function cliLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^fr(?![a-z])/i.test(LC_ALL || LC_MESSAGES || LANG || '') ? 'fr' : 'en';
}

export function say(text: Localized): string {
  return text[cliLanguage()];
}

/** A command's result, on standard output. */
export function printLines(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** One line for the person at the terminal, on standard error. */
export function tell(text: Localized | string): void {
  process.stderr.write(`${printable(typeof text === 'string' ? text : say(text))}\n`);
}

/** So that a refusal does not add a second object to the one that a command printed. */
export const printed = { json: false };

export function printJson(value: unknown): void {
  printed.json = true;
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

const SEVERITIES = { error: { en: 'error', fr: 'erreur' }, warning: { en: 'warning', fr: 'avertissement' } };

export function printProblems(problems: readonly ShownProblem[]): void {
  for (const { file, line, severity, message } of problems) {
    const place = line === null ? file : `${file}:${line}`;
    tell(`${place}: ${say(SEVERITIES[severity])}: ${message}`);
  }
}

export function printScores(rows: readonly ScoreRow[], task: ScoredWith): void {
  process.stdout.write(scoreTables(rows, task, cliLanguage()));
}
