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
  /** Set on `too-many-problems`, which stands for this many more problems of one kind. */
  unlisted?: { code: string; count: number } | undefined;
}

export type ShownProblem = Omit<Problem, 'message'> & { message: string };

export function showProblem(problem: Problem, language: Language): ShownProblem {
  return { ...problem, message: problem.message[language] };
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.severity === 'error');
}

export interface ProblemKind {
  code: string;
  severity: Severity;
  count: number;
}

/** Also counts the problems that are not listed. Errors come first, then the commonest. */
export function countByKind(problems: readonly Omit<Problem, 'message'>[]): ProblemKind[] {
  const kinds = new Map<string, ProblemKind>();
  for (const problem of problems) {
    const { code, count } = problem.unlisted ?? { code: problem.code, count: 1 };
    const key = `${problem.severity} ${code}`;
    kinds.set(key, { code, severity: problem.severity, count: (kinds.get(key)?.count ?? 0) + count });
  }
  return [...kinds.values()].sort((a, b) => a.severity.localeCompare(b.severity) || b.count - a.count);
}

export function countOf(problems: readonly Omit<Problem, 'message'>[], severity: Severity): number {
  return countByKind(problems).reduce((total, kind) => total + (kind.severity === severity ? kind.count : 0), 0);
}

/** What a reader gives: the file's content, and what is wrong in it. */
export type Read<Content> = Promise<Content & { problems: Problem[] }>;
