import type { BaseItem, BaseJudgment } from '../evaluation/judging.js';
import type { ModelLabel } from '../evaluation/model-labels.js';
import type { RunResponse } from '../evaluation/model.js';
import type { RunInput, ScoringInput } from '../evaluation/scores.js';
import type { NativeRecord } from '../formats/native.js';
import type { Read } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import type { Row } from '../formats/table/row.js';

type Task = Pick<ScoringInput, 'setup' | 'questions'>;

/** What a table holds. Models' labels never come among people's judgments. */
export interface Judged<Judgment extends BaseJudgment = BaseJudgment> {
  judgments: Judgment[];
  modelLabels: ModelLabel<Judgment['item']>[];
}

export interface TableContext extends Task {
  /** The names by which the file may call runs. */
  runs: readonly string[];
  /** Those of one of these runs. A table that is about texts, and names them by their run, needs them. */
  responsesOf: (run: string) => Promise<readonly RunResponse[]> | readonly RunResponse[];
  skipsUnlabelled?: boolean;
  /** The file is being rewritten: it is checked against the task, but nothing is left out of it. */
  converting?: boolean;
  /** Only some of the file's runs are being scored. */
  skipsOtherRuns?: boolean;
  /** A reader may hand judgments to it as it goes, in their order. It then returns only the rest. */
  take?: (judged: Judged) => Promise<void>;
}

export interface WritingContext extends Task {
  /** The runs that the table may name. */
  runs?: readonly { name: string; responses: readonly RunResponse[] }[];
}

/** How judgments are written in a file. It calls runs and judges by name. */
export interface JudgmentTable<Judgment extends BaseJudgment = BaseJudgment> {
  /** The usual ones, to show to users. */
  columns: readonly string[];
  /** Those that a judge fills in, each with its choices if they are few. */
  toFill: Readonly<Record<string, readonly string[] | null>>;
  read(source: Source, context: TableContext): Read<Judged<Judgment>>;
  /** The same judgments always give the same rows, from which `read` gives the same verdicts. */
  write(judgments: readonly Judgment[], context: WritingContext): NativeRecord[];
  /** Where judges grade documents: the verdicts on one question, as TREC's qrels. */
  qrelsOf?(judgments: readonly Judgment[], setup: Task['setup']): string;
  /** What the later runs leave to judge, as rows to fill in. */
  unjudged(input: ScoringInput<Judgment>): NativeRecord[];
}

/** What a reader needs to know of runs that are in memory, each under the name that the table gives it. */
export function knownRuns(
  runs: readonly Pick<RunInput, 'id' | 'responses'>[],
): Pick<TableContext, 'runs' | 'responsesOf'> {
  return {
    runs: runs.map(({ id }) => id),
    responsesOf: (name) => runs.find(({ id }) => id === name)?.responses ?? [],
  };
}

const YES = ['true', 'yes', 'oui', 'vrai', '1'];
const NO = ['false', 'no', 'non', 'faux', '0'];

/** The columns `referred` and `comment`, which every table of judgments may have. */
export function remarksIn(row: Row): Pick<BaseJudgment, 'referred' | 'comment'> {
  const referred = row.text('referred') !== null && YES.includes(row.choice('referred', [...YES, ...NO]) ?? '');
  const comment = row.text('comment') ?? row.text('reason');
  return { ...(referred && { referred }), ...(comment !== null && { comment }) };
}

/** For each run, what a table of judgments may call it: its name, unless another run has it too, and "name (team)". */
export function namesInTables(runs: readonly { name: string; team: string }[]): string[][] {
  return runs.map(({ name, team }) => [
    ...(runs.filter((other) => other.name === name).length > 1 ? [] : [name]),
    `${name} (${team})`,
  ]);
}

/** By id, the shortest name of each run. */
export function runNames(runs: readonly { id: string; name: string; team: string }[]): Map<string, string> {
  const names = namesInTables(runs);
  return new Map(runs.map(({ id }, at) => [id, names[at]?.[0] ?? '']));
}

/** A judgment about a run that has no new name is left out. */
export function renameRuns<Judgment extends { item: BaseItem }>(
  judgments: readonly Judgment[],
  names: ReadonlyMap<string, string>,
): Judgment[] {
  return judgments.flatMap((judgment) => {
    const { item } = judgment;
    if (!item.runs) return judgment;
    const runs = item.runs.flatMap((run) => names.get(run) ?? []);
    return runs.length === item.runs.length ? { ...judgment, item: { ...item, runs } } : [];
  });
}

export function renameJudges<Judgment extends BaseJudgment>(
  judgments: readonly Judgment[],
  names: ReadonlyMap<string, string>,
): Judgment[] {
  return judgments.map((judgment) => ({ ...judgment, judge: names.get(judgment.judge ?? '') ?? null }));
}
