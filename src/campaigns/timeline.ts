import type { Task } from './task.entity.js';

export const PHASES = ['draft', 'scheduled', 'corpus', 'open', 'closed'] as const;
export type Phase = (typeof PHASES)[number];

type Dates = Pick<Task, 'corpusAt' | 'questionsAt' | 'deadlineAt' | 'openedAt' | 'closedAt'>;

/** The schedule as it really applies, once opening and closing by hand are counted. */
export interface Timeline {
  phase: Phase;
  corpusAt: Date | null;
  questionsAt: Date | null;
  deadline: Date | null;
  corpusReleased: boolean;
  questionsReleased: boolean;
}

function earliest(a: Date | null, b: Date | null): Date | null {
  return a && b ? (a < b ? a : b) : (a ?? b);
}

export function timelineOf(task: Dates, now: Date): Timeline {
  const reached = (date: Date | null): boolean => date !== null && date <= now;
  // Closing a task by hand releases nothing that was still under embargo.
  const unlessClosed = (date: Date | null): Date | null =>
    date && task.closedAt && task.closedAt < date ? null : date;
  const reopened = task.openedAt && task.deadlineAt && task.deadlineAt <= task.openedAt;

  const questionsAt = unlessClosed(earliest(task.questionsAt, task.openedAt));
  const corpusAt = unlessClosed(earliest(task.corpusAt, questionsAt));
  const deadline = earliest(reopened ? null : task.deadlineAt, task.closedAt);
  let phase: Phase = corpusAt ? 'scheduled' : 'draft';
  if (reached(corpusAt)) phase = 'corpus';
  if (reached(questionsAt)) phase = 'open';
  if (reached(deadline)) phase = 'closed';
  return {
    phase,
    corpusAt,
    questionsAt,
    deadline,
    corpusReleased: reached(corpusAt),
    questionsReleased: reached(questionsAt),
  };
}
