import type { Language } from '../evaluation/language.js';
import { reportIssues, reportRemainingFaults, type ReportAtKey } from './campaign/faults.js';
import { type Home, type RegistrationMode, withoutBlanks } from './campaign/home.js';
import { campaignSchema } from './campaign/schema.js';
import { withSeries } from './campaign/series.js';
import { completeTask, type Defaults, type TaskFile } from './campaign/task.js';
import { lastKey, readYaml } from './campaign/yaml-file.js';
import { CAMPAIGN_PROBLEMS } from './messages/campaign.js';
import type { Problem } from './problem.js';
import { ProblemList } from './report.js';
import type { Folder, FolderEncoding } from './source.js';
import { TASK_TABLES } from './task-tables.js';
import { isRecord } from './values.js';

export type { TaskFile };

export const CAMPAIGN_FILE = 'campaign.yaml';

export interface CampaignFile {
  id: string;
  /** The download that the folder started from. */
  version?: string;
  title: string;
  language: Language;
  timezone: string;
  description: string;
  /** Closed by default. */
  registration?: RegistrationMode | null;
  home?: Partial<Home>;
  /** Of the files that it names. Apply it with `withEncoding`. */
  encoding?: FolderEncoding | undefined;
  tasks: TaskFile[];
}

/** What the tasks' kinds know, and this reader does not. */
export interface Kinds {
  /** The kind is as it is written, and may be wrong or absent. */
  needsQuestions(kind: unknown): boolean;
  defaults: Defaults;
  /** Reports the rules that do not suit the task's kind. */
  check(task: TaskFile, report: ReportAtKey): void;
}

/** The campaign is null if there is any error. The files that it names are found, but not read. */
export async function readCampaignFile(
  folder: Folder,
  kinds?: Kinds,
): Promise<{ campaign: CampaignFile | null; problems: Problem[] }> {
  const problems = new ProblemList(CAMPAIGN_FILE);
  const source = await folder.file(CAMPAIGN_FILE);
  if (source === null) problems.report(CAMPAIGN_PROBLEMS['no-campaign-file']());
  const yaml = source && (await readYaml(source, problems));
  const report: ReportAtKey = (finding, path) => problems.report(finding, yaml?.lineOf(path), lastKey(path));
  const campaign = yaml && (await campaignOf(withOptionalQuestions(yaml.content ?? {}, kinds), folder, report, kinds));
  return { campaign: problems.errorCount === 0 ? campaign : null, problems: problems.sorted() };
}

/** campaign.yaml and every path that it names, once each. */
export function filesOf(campaign: CampaignFile): string[] {
  const paths = campaign.tasks.flatMap((task) => [
    task.guidelines,
    task.corpus,
    task.citedDocuments ?? null,
    task.licence,
    task.questions,
    ...TASK_TABLES.map((name) => task[name] ?? null),
    task.images ?? null,
    task.providedDocuments,
    ...(task.files ?? []).flatMap(({ file, licence }) => [file, licence]),
    ...task.runs.map((run) => run.file),
    task.judgments,
    task.values ?? null,
  ]);
  return [...new Set([CAMPAIGN_FILE, ...paths.filter((path) => path !== null)])];
}

function withOptionalQuestions(content: unknown, kinds?: Kinds): unknown {
  if (!kinds || !isRecord(content) || !Array.isArray(content.tasks)) return content;
  const written = content.tasks.filter(isRecord);
  const kindOf = ({ kind, series }: Record<string, unknown>): unknown =>
    kind ?? (series === undefined ? undefined : written.find((first) => first.series === series)?.kind);
  const filled = (task: unknown): unknown =>
    isRecord(task) && !kinds.needsQuestions(kindOf(task)) ? { ...task, questions: task.questions ?? [] } : task;
  return { ...content, tasks: content.tasks.map(filled) };
}

async function campaignOf(
  content: unknown,
  folder: Folder,
  report: ReportAtKey,
  kinds?: Kinds,
): Promise<CampaignFile | null> {
  const parsed = campaignSchema.safeParse(content, { reportInput: true });
  if (!parsed.success) {
    reportIssues(parsed.error.issues, report);
    await reportRemainingFaults(content, folder, report);
    return null;
  }
  const { id, version, title, language = 'en', timezone = 'UTC', description = '', encoding } = parsed.data;
  for (const path of typeof encoding === 'object' ? Object.keys(encoding) : []) {
    if ((await folder.file(path)) === null) report(CAMPAIGN_PROBLEMS['missing-file'](path), ['encoding', path]);
  }
  const tasks: TaskFile[] = [];
  for (const [index, task] of parsed.data.tasks.entries()) {
    const reportInTask: ReportAtKey = (finding, path) => report(finding, ['tasks', index, ...path]);
    if (tasks.some((other) => other.id === task.id)) reportInTask(CAMPAIGN_PROBLEMS['duplicate-task'](task.id), ['id']);
    const complete = await completeTask(withSeries(task, parsed.data.tasks, reportInTask), {
      folder,
      timezone,
      defaults: kinds?.defaults,
      report: reportInTask,
    });
    kinds?.check(complete, reportInTask);
    tasks.push(complete);
  }
  reportKeysGiven(tasks, report);
  const { registration = 'closed', home } = parsed.data;
  return {
    id,
    ...(version && { version }),
    title: title || id,
    language,
    timezone,
    description,
    ...(registration !== 'closed' && { registration }),
    ...(home && { home: withoutBlanks({ ...home, public: home.public === 'true' }) }),
    encoding,
    tasks,
  };
}

/** One wrong path among the files for teams would give them a key. */
function reportKeysGiven(tasks: readonly TaskFile[], report: ReportAtKey): void {
  const secret = tasks.flatMap(({ questions, judgments, citedDocuments }) => [questions, judgments, citedDocuments]);
  for (const [index, { files = [] }] of tasks.entries()) {
    for (const [place, { file }] of files.entries()) {
      if (!secret.includes(file)) continue;
      report(CAMPAIGN_PROBLEMS['key-given-to-teams'](file), ['tasks', index, 'files', place, 'file']);
    }
  }
}
