import type { BaseItem, BaseJudgment } from '../../../evaluation/judging.js';
import { namedByVersion } from '../../../evaluation/model-labels.js';
import type { Question } from '../../../evaluation/model.js';
import type { RunInput, ScoringInput } from '../../../evaluation/scores.js';
import { PACKAGE_PROBLEMS } from '../../../formats/messages/package.js';
import { kindOf, type TaskKind } from '../../../kinds/index.js';
import { knownRuns } from '../../../kinds/judgment-table.js';
import type { DocumentLookup } from '../../../kinds/run-lines.js';
import { withSecondJudge } from '../../../kinds/second-judge.js';
import { readJudged } from '../../../kinds/task-files.js';
import { citedDocuments } from '../cited-documents.js';
import { distinctName, type InputProblems } from '../inputs.js';
import type { ReadingOptions } from '../reading-options.js';
import { withSecond } from '../second-judge.js';
import { type OpenPackage, openPackage } from './open-package.js';

export interface PackageOptions extends ReadingOptions {
  package: string;
  task?: string;
  judgments?: string;
}

const GUARD = /^'\s*[=+\-@]/;

/** The CSV of unjudged items has an apostrophe before what looks like a formula, and some spreadsheets keep it. */
function withAndWithoutGuard(judgment: BaseJudgment): BaseJudgment[] {
  const guarded = Object.entries(judgment.item).filter(([, part]) => typeof part === 'string' && GUARD.test(part));
  const bare = Object.fromEntries(guarded.map(([name, text]) => [name, String(text).slice(1)]));
  return guarded.length === 0 ? [judgment] : [judgment, { ...judgment, item: { ...judgment.item, ...bare } }];
}

/** The planned items that have no judgment. They keep a new run's score a range. */
function stillToJudge({ itemType }: TaskKind, input: ScoringInput, judgments: readonly BaseJudgment[]): BaseItem[] {
  if (!itemType?.plan) return [];
  const questions = new Map(input.questions.map((question) => [question.id, question]));
  const keyOf = (item: BaseItem): string => itemType.identity(item, questions.get(item.question) as Question);
  const judged = new Map(judgments.map(({ item }) => [keyOf(item), item]));
  return itemType.plan(input, [...judged.values()]).filter((item) => !judged.has(keyOf(item)));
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
    ...knownRuns(input.runs),
    skipsUnlabelled: true,
  });
  problems.add(read.problems);
  const verdicts = kind.itemType?.verdicts(input.setup, input.questions, input.judgments);
  const later = new Set(input.runs.filter((run) => run.later).map(({ id }) => id));
  const isOpen = (item: BaseItem): boolean =>
    item.runs ? item.runs.some((run) => later.has(run)) : verdicts?.of(item).label === null;
  const fresh = read.judgments.filter(({ item }) => isOpen(item));
  const ignored = read.judgments.length - fresh.length;
  if (ignored > 0)
    problems.add([{ ...PACKAGE_PROBLEMS['already-settled'](ignored), file: source.name, line: null, column: null }]);
  const judgments = fresh.flatMap(withAndWithoutGuard).map((judgment) => ({ ...judgment, later: true }));
  const all = [...input.judgments, ...judgments];
  const ofModels = read.modelLabels.filter(({ item }) => isOpen(item)).map((label) => ({ ...label, later: true }));
  const modelLabels = namedByVersion([...(input.modelLabels ?? []), ...ofModels]);
  return { ...input, judgments: all, modelLabels, planned: stillToJudge(kind, input, all).filter(isOpen) };
}

/** The package, with the new runs and their judgments as later ones: they change nothing for its own runs. */
export async function packageWithRuns(
  paths: string[],
  options: PackageOptions,
  problems: InputProblems,
): Promise<OpenPackage> {
  const opened = withSecond(await openPackage(options.package, options.task, problems));
  const { input, corpus, teams } = opened;
  const sources = await problems.runs(paths);
  const kind = kindOf(opened.kind);
  const rehearse = async (lookUp: DocumentLookup): Promise<void> => {
    for (const source of sources) await kind.checkRun(source, { ...input, documents: lookUp });
  };
  const documents = corpus && sources.length > 0 ? await citedDocuments(corpus, rehearse, problems) : null;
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
      : withSecondJudge(kind.itemType, await withFurtherJudgments(options.judgments, kind, withRuns, problems));
  problems.refuseOnErrors();
  return { ...opened, input: whole };
}
