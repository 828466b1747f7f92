import type { BallotRules } from './ballots/rules.js';
import type { JudgedTask } from '../evaluation/judged-task.js';
import type { Language, Localized } from '../evaluation/language.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import type { ResultTable } from '../evaluation/result-table.js';
import type { KindId, TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput, TaskScores } from '../evaluation/scores.js';
import type { Finding } from '../formats/messages/catalog.js';
import type { Read } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import type { ItemType } from './item-type.js';
import type { TableContext } from './judgment-table.js';
import type { KindResults } from './kind-results.js';
import type { RunContext } from './run-lines.js';
import type { Preset, SettingSpec } from './settings.js';

export type { Read };

export interface Column {
  name: string;
  meaning: Localized;
  /** Teams get it with the question. */
  released?: true;
}

export interface Evidence {
  /** The documents that a search gives for each question, best first. */
  ranking: ReadonlyMap<string, readonly string[]>;
  /** The texts of those that exist. */
  lookUp(ids: string[]): Promise<ReadonlyMap<string, string | null>>;
}

/** What an offline command was given. */
export interface LooseFiles {
  runs: readonly Source[];
  judgments: Source | null;
}

/** All that differs from one kind of task to another. Schedule, upload, assignment, statistics and export are shared. */
export interface TaskKind {
  id: KindId;
  title: Localized;
  /** One sentence, for someone who has never run such a task. */
  summary: Localized;
  /** People label its items, under the rules of types, units and credit. The other kinds have none of these. */
  isLabelled: boolean;
  settings: readonly SettingSpec[];
  presets: readonly Preset[];
  defaultRules(hasCorpus: boolean): TaskRules;

  /** Beyond the usual ones. They are kept among a question's tags. */
  questionColumns: readonly Column[];
  readQuestions(source: Source, context: Pick<TaskSetup, 'language' | 'rules'>): Read<{ questions: Question[] }>;
  faultOf(question: Question, rules: TaskRules): (Finding & { column: string }) | null;
  /** The column that names a file in the task's zip of images. */
  imageColumn?: string;
  /** Ties the questions to a table of concepts. */
  withConcepts?(questions: readonly Question[], source: Source): Read<{ questions: Question[] }>;
  /** Makes questions from other tables. */
  build?(tables: readonly Source[]): Read<{ questions: Question[] }>;
  /** The questions again, with variants that differ by the documents given with them. */
  withConditions?(
    questions: readonly Question[],
    depths: readonly number[],
    evidence: Evidence,
    language: Language,
  ): Promise<Question[]>;

  runColumns: readonly Column[];
  checkRun(source: Source, context: RunContext): Read<{ responses: RunResponse[] }>;
  /** Made from the rules alone, so that it can give away no question. */
  sampleRun(setup: TaskSetup): string;

  /** Offline, no campaign gives the rules: these are the ones that the files show. `ignored` blanks the parts of a response that their judges did not see. */
  setupFromFiles?(context: TableContext, files: LooseFiles): Read<{ setup: TaskSetup; ignored?: Partial<RunResponse> }>;

  /** What people judge. A kind that is scored by its key alone has none. */
  itemType?: ItemType;
  /** Where its items are ballots: their tables, and their words in results. */
  ballots?: BallotRules;

  /** Judges each question apart from the others, so that a caller can keep those that have not changed. */
  judge(input: ScoringInput): JudgedTask;
  score(task: JudgedTask, setup: TaskSetup): TaskScores;
  /** They may take long. The task comes without its later runs, and with its best run first. */
  tables?(task: JudgedTask, setup: TaskSetup): ResultTable[];
  results: KindResults;
}
