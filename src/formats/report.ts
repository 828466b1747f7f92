import { MAX_ID_LENGTH, MAX_LISTED_PROBLEMS } from './limits.js';
import { excerpt, type Finding, printable } from './messages/catalog.js';
import { FILE_PROBLEMS } from './messages/file.js';
import type { Problem } from './problem.js';

/** Places a finding in the file being read. */
export type Report = (finding: Finding, line?: number | null, column?: string | null) => void;

export function reportTo(file: string, receive: (problem: Problem) => void): Report {
  const name = printable(file);
  return (finding, line = null, column = null) =>
    receive({ file: name, line, column: column === null ? null : excerpt(column, MAX_ID_LENGTH), ...finding });
}

/** One file's problems. Past a limit they are only counted, so that a wrong file cannot fill the memory. */
export class ProblemList {
  readonly report: Report;
  private readonly listed: Problem[] = [];
  private readonly counts = { error: 0, warning: 0 };

  constructor(private readonly file: string) {
    this.report = reportTo(file, (problem) => this.add(problem));
  }

  /** Each severity has its own limit: a flood of warnings must not hide an error. */
  add(problem: Problem): void {
    if (++this.counts[problem.severity] <= MAX_LISTED_PROBLEMS) this.listed.push(problem);
  }

  get errorCount(): number {
    return this.counts.error;
  }

  /** By line; those of the file as a whole come last. */
  sorted(): Problem[] {
    const last = Number.MAX_SAFE_INTEGER;
    const problems = this.listed.toSorted((a, b) => (a.line ?? last) - (b.line ?? last));
    const unlisted = this.counts.error + this.counts.warning - problems.length;
    const append = reportTo(this.file, (problem) => problems.push(problem));
    if (unlisted > 0) append(FILE_PROBLEMS['too-many-problems'](unlisted));
    return problems;
  }
}

/** Thrown by a lower layer when the rest of the file cannot be read. Readers turn it into a problem. */
export class Unreadable extends Error {
  constructor(
    readonly finding: Finding,
    readonly line: number | null = null,
  ) {
    super(finding.message.en);
  }
}

/** Any other failure, such as a lost database connection, is not the file's fault and is thrown again. */
export function reportUnreadable(failure: unknown, report: Report): void {
  if (!(failure instanceof Unreadable)) throw failure;
  report(failure.finding, failure.line);
}
