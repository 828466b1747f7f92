import type { z } from 'zod';
import type { JudgedResponse, JudgedTask, ValuedTask } from '../evaluation/judged-task.js';
import type { Localized } from '../evaluation/language.js';
import type { Question, QuestionType, RunResponse, ScoreUnit } from '../evaluation/model.js';
import type { ResultTable } from '../evaluation/result-table.js';
import type { KindId, Settings, TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput, TaskScores } from '../evaluation/scores.js';
import type { Finding } from '../formats/messages/catalog.js';
import type { Read } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import type { ItemType } from './item-type.js';
import type { TableContext } from './judgment-table.js';
import type { KindResults } from './kind-results.js';
import type { RunContext } from './run-lines.js';
import type { Preset } from './settings.js';

/** Tables beside the file of questions, from which a kind makes or completes its questions. */
export interface QuestionTables {
  /** As campaign.yaml and the commands' options call them. */
  names: readonly string[];
  /** The tables come in the order of their names. */
  apply(questions: readonly Question[], tables: readonly Source[]): Read<{ questions: Question[] }>;
}

export interface QuestionContext extends Pick<TaskSetup, 'language' | 'rules'> {
  /** The questions are only to be answered, and may be those that teams get. */
  mayLackKey?: boolean;
}

/** What an offline command was given. */
export interface LooseFiles {
  runs: readonly Source[];
  judgments: Source | null;
  /** Those that `--set` gave. */
  settings?: Settings;
  /** The judgments are those of a sample of the questions, and so not complete. */
  isSample?: boolean;
}

/** All that differs from one kind of task to another. Schedule, upload, assignment, statistics and export are shared. */
export interface TaskKind {
  id: KindId;
  title: Localized;
  /** One sentence, for someone who has never run such a task. */
  summary: Localized;
  /** The part of `RULES` that its organizers choose. */
  rules: z.ZodObject;
  /** Its own, made with the functions of `settings.ts`. The rules form, campaign.yaml and `--set` follow from them. */
  settings: z.ZodObject;
  presets: readonly Preset[];
  defaultRules(hasCorpus: boolean): TaskRules;
  /** What the organizer must confirm before a change of settings, once the task has runs. */
  warningOnSettings?(before: TaskRules, after: TaskRules): Localized | null;

  questionTypes: readonly QuestionType[];
  /** Those of its types whose questions can say how many items they expect. */
  countedTypes: readonly QuestionType[];
  /** A question's key, under `answers`, and its further columns, which are kept among its tags. */
  question: z.ZodObject;
  readQuestions(source: Source, context: QuestionContext): Read<{ questions: Question[] }>;
  faultOf(question: Question, rules: TaskRules): (Finding & { column: string }) | null;
  questionTables?: QuestionTables;
  /** What stands for the name that its questions leave out. Teams then get a starter script for masked models. */
  blank?: string;

  /** It leaves the format of runs to the organizer's program. Its runs have no responses, and it needs no questions. */
  takesAnyFile?: true;
  /** The columns of a run. */
  response(setup: TaskSetup): z.ZodObject;
  checkRun(source: Source, context: RunContext): Read<{ responses: RunResponse[] }>;
  /** Made from the rules alone, so that it can give away no question. */
  sampleRun(setup: TaskSetup): string;

  /** Offline, no campaign gives the rules: these are the ones that the files show. `ignored` blanks the parts of a response that their judges did not see. */
  setupFromFiles?(context: TableContext, files: LooseFiles): Read<{ setup: TaskSetup; ignored?: Partial<RunResponse> }>;

  /** What people judge. A kind that is scored by its key alone has none. */
  itemType?: ItemType;

  /**
   * Judges each question apart from the others, and each run apart from the others. Whatever depends on several runs
   * is a field of the judged question, which `input.before` carries from one call to the next. A new run should seldom
   * change those fields, since every run is then scored again.
   */
  judge(input: ScoringInput): JudgedTask;
  /** What `score` and `tables` need of one run's responses to one question. It is stored as JSON, so keep it small. */
  valueOf(responses: readonly JudgedResponse[], question: Question, setup: TaskSetup): unknown;
  /** Unless `comparesRuns`, each run gets the same scores whichever others come with it, and so does the task. */
  score(task: ValuedTask, setup: TaskSetup): TaskScores;
  /** The unit of all its scores, where it is none of the rules' `units`. */
  scoreUnit?: ScoreUnit;
  /** They may take long. The task comes without its later runs, and with its best run first. */
  tables?(task: ValuedTask, setup: TaskSetup): ResultTable[];
  /** A run's scores depend on the other runs, so `score` must get them all at once. */
  comparesRuns?: true;
  results: KindResults;
}
