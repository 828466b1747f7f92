import type { Ballot } from '../../../kinds/ballots/ballot.js';
import type { Judgment } from '../../../evaluation/model.js';
import type { RunInput, ScoringInput } from '../../../evaluation/scores.js';
import { deriveVerdicts } from '../../../kinds/qa/scoring/verdicts.js';
import { PACKAGE_PROBLEMS } from '../../../formats/messages/package.js';
import { kindOf, type TaskKind } from '../../../kinds/index.js';
import { readJudged } from '../../../kinds/task-files.js';
import { citedDocuments } from '../check.js';
import type { InputProblems } from '../inputs.js';
import type { ReadingOptions } from '../reading-options.js';
import { distinctName, runSources } from '../run-names.js';
import { type OpenPackage, openPackage } from './open-package.js';

export interface PackageOptions extends ReadingOptions {
  package: string;
  task?: string;
  judgments?: string;
}

/** The CSV of unjudged items has an apostrophe before what looks like a formula, and some spreadsheets keep it. */
function withAndWithoutGuard(judgment: Judgment): Judgment[] {
  const bare = (text: string | null): string | null => text?.replace(/^'(?=\s*[=+\-@])/, '') ?? null;
  const { item } = judgment;
  const answer = bare(item.answer);
  const passage = bare(item.passage);
  return answer === item.answer && passage === item.passage
    ? [judgment]
    : [judgment, { ...judgment, item: { ...item, answer, passage } }];
}

/** The campaign's own verdicts and votes stand: only what it left open can be added to. */
async function withFurtherJudgments(
  path: string,
  kind: TaskKind,
  input: ScoringInput,
  problems: InputProblems,
): Promise<ScoringInput> {
  const source = await problems.table(path, 'judgments');
  const read = await readJudged(kind, source, {
    ...input,
    runs: input.runs.map(({ id }) => id),
    skipsUnlabelled: true,
  });
  problems.add(read.problems);
  const verdicts = deriveVerdicts(input.setup, input.questions, input.judgments);
  const fresh = read.judgments.filter(({ item }) => verdicts.of(item).label === null);
  const ballots = read.ballots.filter((ballot) => isOnNewRun(ballot, input));
  const ignored = read.judgments.length - fresh.length + read.ballots.length - ballots.length;
  if (ignored > 0)
    problems.add([{ ...PACKAGE_PROBLEMS['already-settled'](ignored), file: source.name, line: null, column: null }]);
  const judgments = fresh.flatMap(withAndWithoutGuard).map((judgment) => ({ ...judgment, later: true }));
  return { ...input, judgments: [...input.judgments, ...judgments], ballots: [...(input.ballots ?? []), ...ballots] };
}

export const isOnNewRun = ({ runs }: Ballot, input: ScoringInput): boolean =>
  input.runs.some(({ id, later }) => later && runs.includes(id));

/** The package, with the new runs and their judgments as later ones: they change nothing for its own runs. */
export async function packageWithRuns(
  paths: string[],
  options: PackageOptions,
  problems: InputProblems,
): Promise<OpenPackage> {
  const opened = await openPackage(options.package, options.task, problems);
  const { input, corpus, teams } = opened;
  const sources = await runSources(paths, problems);
  const kind = kindOf(opened.kind);
  const documents =
    kind.isLabelled && corpus && sources.length > 0 ? await citedDocuments(corpus, sources, problems) : null;
  const runs: RunInput[] = [...input.runs];
  for (const source of sources) {
    const { responses, problems: found } = await kind.checkRun(source, { ...input, documents });
    problems.add(found);
    const name = distinctName(source, sources);
    runs.push({ id: teams.has(name) ? `${name} (new)` : name, responses, later: true });
  }
  const withRuns = { ...input, runs };
  const whole =
    options.judgments === undefined
      ? withRuns
      : await withFurtherJudgments(options.judgments, kind, withRuns, problems);
  problems.refuseOnErrors();
  return { ...opened, input: whole };
}
