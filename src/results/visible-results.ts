import type { EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import type { Reliability } from '../evaluation/analysis/reliability.js';
import type { Language } from '../evaluation/language.js';
import { hasBoardAfterResults } from '../evaluation/leaderboard.js';
import type { OpenedTask } from '../kinds/explain.js';
import { hasJudges, kindOf } from '../kinds/index.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { found } from '../platform/refusal.js';
import type { Detail } from './detail.js';
import type { PublicationDto, TaskResultsDto } from './results.dto.js';
import type { Reader } from './shown-task.js';
import type { Analysis, RankingStatistics, Terms } from './task-results.js';

export interface VisibleTask {
  shown: TaskResultsDto;
  terms: Terms | null;
  organizes: boolean;
  /** The id under which the reader knows each run, by its true id. */
  shownIds: ReadonlyMap<string, string>;
  /** Only an organizer's live figures can be of such a task. */
  underEmbargo: boolean;
  /** With `shown`, it names one state of all that the reader may see of the task. */
  version: string;
  /**
   * What lies behind the runs that the reader may open: all of them, or one. Its questions hold the key, and may name
   * other runs by their true ids: `openedTask` gives what the reader may learn from them.
   */
  detail(runId?: string): Promise<Detail>;
  statistics(): Promise<RankingStatistics>;
  /** The same and more, at a higher cost. */
  analysis(): Promise<Analysis>;
  /** Only of live figures. */
  diagnostics?(report?: ReportProgress): Promise<Reliability>;
}

export interface VisibleResults {
  /** It reads the same moment as the tasks do. */
  manager: EntityManager;
  campaign: Campaign;
  now: Date;
  /** All those that the reader may open, newest first. */
  publications: PublicationDto[];
  publication: PublicationDto | null;
  tasks: VisibleTask[];
}

/** Where the key gives the verdicts, those of one run can give it away to the leaderboard that follows. */
export function guardsKey(task: Task): boolean {
  return hasBoardAfterResults(task.rules) && !hasJudges(task);
}

export function readerOf(scope: TaskScope, language: Language): Reader {
  const { task, team, timeline, now } = scope;
  const opensOwnRuns = timeline.questionsReleased && scope.roles.includes('participant') && !guardsKey(task);
  return { organizes: organizes(scope), teamId: team?.id ?? null, opensOwnRuns, language, now };
}

/** What it takes to explain these judgments to the reader. */
export function openedTask(task: VisibleTask, { setup }: Detail, judgments: OpenedTask['judgments']): OpenedTask {
  return { kind: kindOf(task.shown.kind), setup, judgments, organizes: task.organizes, shownIds: task.shownIds };
}

/** A run that the reader may open, with what lies behind it. */
export interface OpenedRun {
  manager: EntityManager;
  task: VisibleTask;
  run: TaskResultsDto['runs'][number];
  detail: Detail;
}

export async function openRun({ tasks, manager }: VisibleResults, id: string): Promise<OpenedRun> {
  const task = found(tasks.find(({ shown }) => shown.runs.some((run) => run.id === id)));
  const run = found(task.shown.runs.find((one) => one.id === id && one.detailed));
  return { manager, task, run, detail: await task.detail(id) };
}
