import type { Ballot, Vote } from './ballots/ballot.js';
import type { JudgedTask } from '../evaluation/judged-task.js';
import type { Language, Localized } from '../evaluation/language.js';
import type { Question, RunResponse } from '../evaluation/model.js';
import type { ResultTable } from '../evaluation/result-table.js';
import type { KindId, TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput, TaskScores } from '../evaluation/scores.js';
import type { Finding } from '../formats/messages/catalog.js';
import type { NativeRecord } from '../formats/native.js';
import type { Problem } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import type { ItemType } from './item-type.js';
import type { RunContext } from './run-lines.js';
import type { Preset, SettingSpec } from './settings.js';

export type Read<Content> = Promise<Content & { problems: Problem[] }>;

export interface Column {
  name: string;
  meaning: Localized;
  /** Teams get it with the question. */
  released?: true;
}

export interface FormField {
  key: string;
  title: Localized;
  /** Any number of choices, in place of exactly one. */
  multiple: boolean;
  options: { value: string; title: Localized }[];
}

/** What a judge reads, and answers. It names no run. */
export interface BallotForm {
  texts: { title: Localized; body: string }[];
  /** Shown above the texts. */
  facts: { title: Localized; body: string }[];
  fields: FormField[];
}

export interface BallotContext extends Pick<ScoringInput, 'setup' | 'questions'> {
  /** The names by which the file may call runs. */
  runs: readonly string[];
  skipsUnlabelled?: boolean;
  /** Only some of the file's runs are being scored. */
  skipsOtherRuns?: boolean;
}

/** By id. */
export type CitedDocuments = ReadonlyMap<string, { title: string | null; text: string }>;

export interface BallotRules {
  /** Those of a table of votes. */
  columns: readonly string[];
  /** Whether judges must agree on a verdict. Otherwise their votes are averaged. */
  isDisputable: boolean;
  /** Whether the task's settings ask judges for anything. By default they do. */
  isAsked?(rules: TaskRules): boolean;
  /** Every field that a form can have, in its order, with all the options that it can offer. */
  fields(rules: TaskRules): FormField[];
  /** The keys of those that take any number of choices. Judges need not agree on these. */
  multipleFields?: readonly string[];
  /** The ballots to fill in. They include those of `input.ballots` that have a vote. */
  plan(input: ScoringInput): Ballot[];
  /** The ids to look up in the corpus for a form. Some may name no document. */
  cited?(question: Question, responses: readonly (RunResponse | undefined)[]): string[];
  /** `responses` follow the ballot's runs. */
  form(
    setup: TaskSetup,
    question: Question,
    responses: readonly (RunResponse | undefined)[],
    documents: CitedDocuments,
  ): BallotForm;
  /** A vote, as it concerns the run at that place of its ballot. */
  describe(vote: Vote, place: number, setup: TaskSetup): Localized;
  read(source: Source, context: BallotContext): Read<{ ballots: Ballot[] }>;
  /** The rows of a table that `read` takes. A ballot without a vote gives rows to fill in. */
  write(ballot: Ballot, setup: TaskSetup): NativeRecord[];
}

export interface Evidence {
  /** The documents that a search gives for each question, best first. */
  ranking: ReadonlyMap<string, readonly string[]>;
  /** The texts of those that exist. */
  lookUp(ids: string[]): Promise<ReadonlyMap<string, string | null>>;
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

  /** What people judge. A kind that is scored by its key alone has none. */
  itemType?: ItemType;
  /** Where its items are ballots: their tables, and their words in results. */
  ballots?: BallotRules;

  /** Judges each question apart from the others, so that a caller can keep those that have not changed. */
  judge(input: ScoringInput): JudgedTask;
  score(task: JudgedTask, setup: TaskSetup): TaskScores;
  /** They may take long. The task comes without its later runs, and with its best run first. */
  tables?(task: JudgedTask, setup: TaskSetup): ResultTable[];
}
