import type { Language, Localized } from '../evaluation/language.js';

export type Severity = 'error' | 'warning';

export interface Problem {
  file: string;
  /** The line that an editor shows, the header included; null for the file as a whole. */
  line: number | null;
  column: string | null;
  severity: Severity;
  code: string;
  message: Localized;
}

export type ShownProblem = Omit<Problem, 'message'> & { message: string };

export function showProblem(problem: Problem, language: Language): ShownProblem {
  return { ...problem, message: problem.message[language] };
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.severity === 'error');
}
