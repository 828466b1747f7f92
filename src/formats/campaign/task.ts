import { plainExternalRules } from '../../evaluation/external.js';
import type { QuestionType } from '../../evaluation/model.js';
import {
  DEFAULT_KIND,
  DEFAULT_LEADERBOARD,
  defaultRules,
  type Leaderboard,
  type TaskRules,
} from '../../evaluation/rules.js';
import { readInstant } from '../dates.js';
import { MAX_ID_LENGTH } from '../limits.js';
import { CAMPAIGN_PROBLEMS } from '../messages/campaign.js';
import type { Finding } from '../messages/catalog.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { type Folder, innerPath, runNameOf } from '../source.js';
import { isValidId } from '../table/row.js';
import { TASK_TABLES, type TaskTables } from '../task-tables.js';
import { faultOfCorpus, namesCorpus } from './external-corpus.js';
import type { WrittenTask } from './schema.js';
import { type ListedFile, listedFiles } from './team-files.js';
import type { KeyPath } from './yaml-file.js';

/** Paths are relative to the campaign's folder. */
export interface TaskFile extends TaskTables<string | null> {
  id: string;
  title: string;
  /** Markdown. */
  description?: string;
  kind: string;
  /** A Markdown file. */
  guidelines: string | null;
  corpus: string | null;
  /** In place of `corpus`: the name or the address of one that teams get elsewhere. */
  externalCorpus?: string;
  /** Those of an external corpus that judges read. */
  citedDocuments?: string | null;
  /** A Markdown file. */
  licence: string | null;
  /** Null when the task has no question yet. */
  questions: string | null;
  /** A zip or a folder. */
  images?: string | null;
  /** A TREC run. */
  providedDocuments: string | null;
  files?: ListedFile[];
  rehearsal: boolean;
  targetMix: Record<QuestionType, number> | null;
  schedule: { corpus: Date | null; questions: Date | null; deadline: Date | null };
  rules: TaskRules;
  /** The seed of the sample in whose order `judgments` were given. */
  sampleSeed?: string;
  runs: { team: string; file: string; name: string; baseline?: true }[];
  judgments: string | null;
  /** A table of the external measures. */
  values?: string | null;
}

const MAY_BE_FOLDERS = ['corpus', 'cited_documents', 'images'];

/** Whether its responses cite documents, wherever the corpus is. */
export function citesDocuments({ corpus, externalCorpus }: TaskFile): boolean {
  return corpus !== null || externalCorpus !== undefined;
}

type ReportInTask = (finding: Finding, path: KeyPath) => void;

/** The rules that a task starts from, which depend on its kind. */
export type Defaults = (task: WrittenTask, report: ReportInTask) => TaskRules;

interface TaskContext {
  defaults?: Defaults;
  folder: Folder;
  timezone: string;
  /** The path starts at the task. */
  report: ReportInTask;
}

/** Fills in a task's defaults, and checks what depends on several keys or on the folder. */
export async function completeTask(task: WrittenTask, context: TaskContext): Promise<TaskFile> {
  const optionalFile = async (
    key: 'guidelines' | 'corpus' | 'cited_documents' | 'licence' | 'images' | 'provided_documents' | 'judgments',
  ): Promise<string | null> => (task[key] === undefined ? null : checkPath(task[key], [key], context));
  const files = await listedFiles(task.files, { ...context, checkPath: (path, key) => checkPath(path, key, context) });
  const fault = faultOfCorpus(task);
  if (fault) context.report(fault.finding, [fault.key]);
  return {
    id: task.id,
    title: task.title || task.id,
    ...(task.description && { description: task.description }),
    kind: task.kind ?? DEFAULT_KIND,
    guidelines: await optionalFile('guidelines'),
    corpus: await optionalFile('corpus'),
    ...(task.external_corpus !== undefined && { externalCorpus: task.external_corpus }),
    ...(task.cited_documents !== undefined && { citedDocuments: await optionalFile('cited_documents') }),
    licence: await optionalFile('licence'),
    questions: task.questions === null ? null : await checkPath(task.questions, ['questions'], context),
    ...(await tablesOf(task, context)),
    ...(task.images !== undefined && { images: await optionalFile('images') }),
    providedDocuments: await optionalFile('provided_documents'),
    ...(files.length > 0 && { files }),
    rehearsal: task.rehearsal === 'true',
    targetMix: task.target_mix ? withDefaults(task.target_mix, { factual: 0, list: 0, definition: 0, yesno: 0 }) : null,
    schedule: scheduleOf(task, context),
    rules: rulesOf(task, context),
    // Without judgments there is nothing to reproduce, and a seed that was published must not serve again.
    ...(task.sample?.seed !== undefined && task.judgments !== undefined && { sampleSeed: task.sample.seed }),
    runs: await runsOf(task, context),
    judgments: await optionalFile('judgments'),
    ...(task.external?.values !== undefined && {
      values: await checkPath(task.external.values, ['external', 'values'], context),
    }),
  };
}

async function tablesOf(task: WrittenTask, context: TaskContext): Promise<TaskTables<string>> {
  const tables: TaskTables<string> = {};
  for (const name of TASK_TABLES) {
    const path = task[name];
    if (path !== undefined) tables[name] = await checkPath(path, [name], context);
  }
  return tables;
}

async function checkPath(path: string, key: KeyPath, { folder, report }: TaskContext): Promise<string> {
  const inner = innerPath(path);
  const source = inner === null ? null : await folder.file(inner);
  const isFound = source !== null && (source.files === undefined || MAY_BE_FOLDERS.some((name) => name === key[0]));
  if (inner === null) report(CAMPAIGN_PROBLEMS['path-outside-folder'](path), key);
  else if (!isFound) report(CAMPAIGN_PROBLEMS['missing-file'](path), key);
  return inner ?? path;
}

function scheduleOf({ schedule = {} }: WrittenTask, { timezone, report }: TaskContext): TaskFile['schedule'] {
  const instantOf = (key: keyof typeof schedule): Date | null => {
    const text = schedule[key];
    if (text === undefined) return null;
    const read = readInstant(text, timezone);
    if ('code' in read) {
      report(read, ['schedule', key]);
      return null;
    }
    if (key === 'deadline' && !read.hasTime)
      report(CAMPAIGN_PROBLEMS['deadline-without-time'](text), ['schedule', key]);
    return read.instant;
  };
  const corpus = instantOf('corpus');
  const questions = instantOf('questions');
  const deadline = instantOf('deadline');
  if (deadline && schedule.questions === undefined) {
    report(CAMPAIGN_PROBLEMS['deadline-without-questions'](), ['schedule', 'deadline']);
  }
  if (questions && corpus && questions < corpus) {
    report(CAMPAIGN_PROBLEMS['schedule-out-of-order'](), ['schedule', 'questions']);
  }
  if (questions && deadline && deadline <= questions) {
    report(CAMPAIGN_PROBLEMS['schedule-out-of-order'](), ['schedule', 'deadline']);
  }
  return { corpus, questions, deadline };
}

function rulesOf(task: WrittenTask, { report, defaults: ofKind }: TaskContext): TaskRules {
  const defaults = ofKind?.(task, report) ?? defaultRules(namesCorpus(task));
  const { specialists_for: specialistsFor, second_look: secondLook, ...written } = task.judging ?? {};
  const judging = withDefaults({ ...written, specialistsFor, secondLook }, defaults.judging);
  if (judging.specialists > judging.judges) {
    report(CAMPAIGN_PROBLEMS['too-many-specialists'](judging.judges), ['judging', 'specialists']);
  }
  return {
    units: task.units ?? defaults.units,
    runsPerTeam: task.runs_per_team ?? defaults.runsPerTeam,
    maxAnswers: withDefaults(task.max_answers, defaults.maxAnswers),
    maxPassage: task.max_passage ?? defaults.maxPassage,
    passageCheck: task.passage_check ?? defaults.passageCheck,
    credit: task.credit ?? defaults.credit,
    judging,
    ...(task.sample && { sample: { model: task.sample.model ?? null } }),
    ...(task.measure && { measure: task.measure }),
    ...(task.released?.length && { released: task.released }),
    ...(task.series && { series: task.series }),
    ...(task.leaderboard && { leaderboard: leaderboardOf(task.leaderboard) }),
    ...externalOf(task),
    ...(defaults.settings && { settings: defaults.settings }),
  };
}

function externalOf({ external: written }: WrittenTask): Pick<TaskRules, 'external'> {
  const external = plainExternalRules({
    measures: written?.measures?.map(({ name, title, lower_is_better: lower }) => ({
      name,
      title,
      lowerIsBetter: lower === 'true',
    })),
    scorer: written?.scorer === 'true',
    showOutput: written?.show_output === 'true',
  });
  return external ? { external } : {};
}

function leaderboardOf({ per_day: perDay, ...written }: NonNullable<WrittenTask['leaderboard']>): Leaderboard {
  return withDefaults({ ...written, perDay }, DEFAULT_LEADERBOARD);
}

function withDefaults<Values extends object>(given: Partial<Values> | undefined, defaults: Values): Values {
  return { ...defaults, ...Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== undefined)) };
}

async function runsOf(task: WrittenTask, context: TaskContext): Promise<TaskFile['runs']> {
  const runs: TaskFile['runs'] = [];
  for (const [index, { team, file, name = runNameOf(file), baseline: flag }] of (task.runs ?? []).entries()) {
    const key = ['runs', index];
    const baseline = flag === 'true';
    if (!isValidId(name)) context.report(TABLE_PROBLEMS['invalid-id'](name, MAX_ID_LENGTH), key);
    if (runs.some((run) => run.name === name && (baseline ? run.baseline : !run.baseline && run.team === team))) {
      context.report(CAMPAIGN_PROBLEMS['duplicate-run'](name), key);
    }
    runs.push({ team, name, file: await checkPath(file, [...key, 'file'], context), ...(baseline && { baseline }) });
  }
  return runs;
}
