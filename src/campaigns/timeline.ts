import type { Suspension, Task } from './task.entity.js';

export const PHASES = ['draft', 'scheduled', 'corpus', 'open', 'closed'] as const;
export type Phase = (typeof PHASES)[number];

type Dates = Pick<
  Task,
  'corpusAt' | 'questionsAt' | 'deadlineAt' | 'openedAt' | 'closedAt' | 'extensions' | 'suspension'
>;

/** The schedule as it really applies, once extensions, a suspension, and opening and closing by hand are counted. */
export interface Timeline {
  phase: Phase;
  corpusAt: Date | null;
  questionsAt: Date | null;
  deadline: Date | null;
  corpusReleased: boolean;
  questionsReleased: boolean;
  /** The one that gave this deadline. */
  extension: { reason: string; forAll: boolean } | null;
  /** Only while it lasts. It stops uploads, whatever the phase. */
  suspension: Omit<Suspension, 'holds'> | null;
}

function earliest(a: Date | null, b: Date | null): Date | null {
  return a && b ? (a < b ? a : b) : (a ?? b);
}

/** A release that a suspension holds waits for its end, and has no date while that is unknown. */
function held(date: Date | null, what: 'corpus' | 'questions', { suspension }: Dates): Date | null {
  if (!date || !suspension?.holds[what]) return date;
  return suspension.until === null ? null : new Date(Math.max(date.getTime(), Date.parse(suspension.until)));
}

/** Opening a task by hand lifts a deadline that had passed: it is then neither applied nor shown. */
export function scheduledDeadline({ deadlineAt, openedAt }: Pick<Task, 'deadlineAt' | 'openedAt'>): Date | null {
  return deadlineAt && openedAt && deadlineAt <= openedAt ? null : deadlineAt;
}

function deadlineOf(task: Dates, teamId: string | null): Pick<Timeline, 'deadline' | 'extension'> {
  let deadline = earliest(scheduledDeadline(task), task.closedAt);
  let extension: Timeline['extension'] = null;
  for (const granted of task.extensions) {
    const applies = granted.teamId === null || granted.teamId === teamId;
    if (!applies || deadline === null || new Date(granted.deadline) <= deadline) continue;
    deadline = new Date(granted.deadline);
    extension = { reason: granted.reason, forAll: granted.teamId === null };
  }
  return { deadline, extension };
}

/** The task for one team; with null, for the teams that have no extension of their own. */
export function teamTimelineOf(task: Dates, now: Date, teamId: string | null): Timeline {
  const reached = (date: Date | null): boolean => date !== null && date <= now;
  // Closing a task by hand releases nothing that was still under embargo.
  const unlessClosed = (date: Date | null): Date | null =>
    date && task.closedAt && task.closedAt < date ? null : date;

  const questionsDue = earliest(task.questionsAt, task.openedAt);
  const corpusDue = earliest(task.corpusAt, questionsDue);
  const questionsAt = unlessClosed(held(questionsDue, 'questions', task));
  const corpusAt = unlessClosed(held(corpusDue, 'corpus', task));
  const { deadline, extension } = deadlineOf(task, teamId);
  let phase: Phase = corpusDue ? 'scheduled' : 'draft';
  if (reached(corpusAt)) phase = 'corpus';
  if (reached(questionsAt)) phase = 'open';
  if (reached(deadline)) phase = 'closed';
  const { suspension } = task;
  const suspended = suspension !== null && (suspension.until === null || !reached(new Date(suspension.until)));
  return {
    phase,
    corpusAt,
    questionsAt,
    deadline,
    corpusReleased: reached(corpusAt),
    questionsReleased: reached(questionsAt),
    extension,
    suspension: suspended ? { since: suspension.since, until: suspension.until, reason: suspension.reason } : null,
  };
}

/** The task as a whole: it has the common dates, and is closed only once no team can upload. */
export function timelineOf(task: Dates, now: Date): Timeline {
  const common = teamTimelineOf(task, now, null);
  const phases = task.extensions.map(({ teamId }) => teamTimelineOf(task, now, teamId).phase);
  return { ...common, phase: phases.find((phase) => phase !== 'closed') ?? common.phase };
}

export function reopensUploads(before: Dates, after: Dates, now: Date): boolean {
  return timelineOf(before, now).phase === 'closed' && timelineOf(after, now).phase !== 'closed';
}
