import { groupBy } from '../evaluation/collections.js';
import { MAX_ID_LENGTH, MAX_LISTED_PROBLEMS } from './limits.js';
import { excerpt, type Finding, printable } from './messages/catalog.js';
import { FILE_PROBLEMS } from './messages/file.js';
import type { Problem, Severity } from './problem.js';

/** Records a finding at a place in the file being read. */
export type ReportProblem = (finding: Finding, line?: number | null, column?: string | null) => void;

export function reportTo(file: string, receive: (problem: Problem) => void): ReportProblem {
  const name = printable(file);
  return (finding, line = null, column = null) =>
    receive({ file: name, line, column: column === null ? null : excerpt(column, MAX_ID_LENGTH), ...finding });
}

/**
 * One file's problems. Past a limit for each code, they are counted but not listed, so that a million of one code
 * neither fill the memory nor hide the other codes.
 */
export class ProblemList {
  readonly report: ReportProblem;
  private readonly listed: Problem[] = [];
  private readonly counts: Record<Severity, Map<string, number>> = { error: new Map(), warning: new Map() };
  private errors = 0;

  constructor(
    private readonly file: string,
    private readonly mostListed = MAX_LISTED_PROBLEMS,
  ) {
    const list = reportTo(file, (problem) => this.listed.push(problem));
    this.report = (finding, line, column): void => {
      if (this.admits(finding)) list(finding, line, column);
    };
  }

  add(problem: Problem): void {
    const { unlisted, severity } = problem;
    if (unlisted) this.admits({ code: unlisted.code, severity }, unlisted.count);
    else if (this.admits(problem)) this.listed.push(problem);
  }

  get errorCount(): number {
    return this.errors;
  }

  /** By line; then those of the file as a whole; then, for each kind, how many are not listed. */
  sorted(): Problem[] {
    const last = Number.MAX_SAFE_INTEGER;
    const problems = this.listed.toSorted((a, b) => (a.line ?? last) - (b.line ?? last));
    for (const severity of ['error', 'warning'] as const) {
      for (const [code, total] of this.counts[severity]) {
        const count = total - this.mostListed;
        if (count <= 0) continue;
        const append = reportTo(this.file, (problem) =>
          problems.push({ ...problem, severity, unlisted: { code, count } }),
        );
        append(FILE_PROBLEMS['too-many-problems'](count, code));
      }
    }
    return problems;
  }

  /** Counts, and says whether there is room in the list. */
  private admits({ code, severity }: Pick<Finding, 'code' | 'severity'>, count = 1): boolean {
    const total = (this.counts[severity].get(code) ?? 0) + count;
    this.counts[severity].set(code, total);
    if (severity === 'error') this.errors += count;
    return total <= this.mostListed;
  }
}

/** For problems that were gathered in a plain array. Several files share the room that one would have. */
export function capProblems(problems: readonly Problem[]): Problem[] {
  if (problems.length <= MAX_LISTED_PROBLEMS) return [...problems];
  const byFile = groupBy(problems, ({ file }) => file);
  const share = Math.ceil(MAX_LISTED_PROBLEMS / byFile.size);
  return [...byFile].flatMap(([file, ofFile]) => {
    const list = new ProblemList(file, share);
    for (const problem of ofFile) list.add(problem);
    return list.sorted();
  });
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
export function reportUnreadable(failure: unknown, report: ReportProblem): void {
  if (!(failure instanceof Unreadable)) throw failure;
  report(failure.finding, failure.line);
}
