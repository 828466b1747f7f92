import type { Campaign } from '../campaigns/campaign.entity.js';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import type { Reliability } from '../evaluation/analysis/reliability.js';
import type { Language } from '../evaluation/language.js';
import type { OpenedTask } from '../kinds/explain.js';
import { kindOf } from '../kinds/index.js';
import { found } from '../platform/refusal.js';
import type { PublicationDto, TaskResultsDto } from './results.dto.js';
import type { Reader } from './shown-task.js';
import type { Analysis, Detail, DetailLevel, RunContent, Terms } from './task-results.js';

export interface VisibleTask {
  shown: TaskResultsDto;
  terms: Terms | null;
  organizes: boolean;
  /** The id under which the reader knows each run, by its true id. */
  shownIds: ReadonlyMap<string, string>;
  /** Only an organizer's live figures can be of such a task. */
  underEmbargo: boolean;
  /**
   * Loads what lies behind the runs that the reader may open: all of them, or one. Its questions hold the key, and may
   * name other runs by their true ids: `openedTask` gives what the reader may learn from them.
   */
  detail(level: DetailLevel, runId?: string): Promise<Detail>;
  statistics(): Promise<Omit<Analysis, 'agreement'>>;
  /** The same and more, at a higher cost. */
  analysis(): Promise<Analysis>;
  /** Only of live figures. */
  diagnostics?(): Promise<Reliability>;
}

export interface VisibleResults {
  campaign: Campaign;
  now: Date;
  /** All those that the reader may open, newest first. */
  publications: PublicationDto[];
  publication: PublicationDto | null;
  tasks: VisibleTask[];
}

export function readerOf(scope: TaskScope, language: Language): Reader {
  const { team, timeline, now } = scope;
  const seesQuestions = timeline.questionsReleased && scope.roles.includes('participant');
  return { organizes: organizes(scope), teamId: team?.id ?? null, seesQuestions, language, now };
}

/** Loads the judgments on all the questions, or on one, to explain them to the reader. */
export async function openedTask(task: VisibleTask, detail: Detail, question?: string): Promise<OpenedTask> {
  const judgments = await detail.judgments(question);
  return {
    kind: kindOf(task.shown.kind),
    setup: detail.setup,
    judgments,
    organizes: task.organizes,
    shownIds: task.shownIds,
  };
}

/** A run that the reader may open, with all that lies behind it. */
export async function openRun(
  { tasks }: VisibleResults,
  id: string,
): Promise<{ task: VisibleTask; run: TaskResultsDto['runs'][number]; detail: Detail; content: RunContent }> {
  const task = found(tasks.find(({ shown }) => shown.runs.some((run) => run.id === id)));
  const run = found(task.shown.runs.find((one) => one.id === id && one.detailed));
  const detail = await task.detail('responses', id);
  return { task, run, detail, content: found(detail.runs.get(id)) };
}
