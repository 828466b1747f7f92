import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import { NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router';
import { ApiError } from '../base/api/client';
import { refreshSession } from '../base/api/session';
import { isShutOut, type Overview, type TaskPath, type Work, type WorkSource } from './work-sources';
import type { LabelQueue, QueueState } from './saving/label-queue';
import { questionsInSession } from './saving/saved-questions';
import { type Place, QuestionQueue, type Source, type Visit } from './saving/question-queue';

export type { Place, Visit };

const OVERVIEW_EVERY_MS = 60_000;

export interface WorkFlow {
  visit: { data: Visit | undefined; error: unknown; refetch(): void };
  /** Changes each time that a question is opened. */
  visitKey: string;
  startRow: string | undefined;
  /** How many more items have a label than when the screen opened. */
  gained: number;
  open(place: Place): void;
  /** Goes to the next question that has work, leaving one for later if it is named. */
  next(postponed?: string): void;
  decline(question: string): void;
}

function sourceOf(workSource: WorkSource, path: TaskPath): Source {
  const next = (skip: string[]): Promise<Work> =>
    workSource.next(path, skip).catch((error: unknown) => {
      if (isShutOut(error)) return { state: 'removed' };
      throw error;
    });
  return {
    next: (skip) =>
      next(skip).catch(async (error: unknown) => {
        if (!(error instanceof ApiError && error.code === 'csrf') || !(await refreshSession())) throw error;
        return next(skip);
      }),
    view: (question) => workSource.view(path, question),
    // If this fails, the lease runs out by itself.
    giveBack: (question) => void workSource.giveBack?.(path, question).catch(() => null),
  };
}

/** Which question is on the screen: the one in the address, or else the next that has work. */
export function useWork(workSource: WorkSource, path: TaskPath, queue: LabelQueue, questionsAhead: number): WorkFlow {
  const navigate = useNavigate();
  const location = useLocation();
  const navigation = useNavigationType();
  const [questions] = useState(
    () => new QuestionQueue(sourceOf(workSource, path), queue, questionsInSession(location.pathname), questionsAhead),
  );
  const { turn, visit, error, startRow } = useSyncExternalStore(questions.subscribe, questions.snapshot);

  useEffect(() => {
    const stop = questions.start();
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('pagehide', () => questions.giveBack(), { signal });
    window.addEventListener('online', () => questions.resume(), { signal });
    return () => {
      listening.abort();
      stop();
    };
  }, [questions]);

  // Keys change the question at once, and the address follows. Links and the browser's buttons work the other way.
  const followAddress = useEffectEvent(() => {
    const { row, shown } = (location.state ?? {}) as { row?: string; shown?: boolean };
    if (shown && navigation !== NavigationType.Pop) return;
    const question = new URLSearchParams(location.search).get('question');
    if (question) questions.open({ question, row });
    else questions.next();
  });
  useEffect(() => followAddress(), [location.key]);

  return {
    visit: { data: visit, error, refetch: () => questions.resume() },
    visitKey: String(turn),
    startRow,
    gained: questions.gained,
    open({ question, row }) {
      questions.open({ question, row });
      void navigate(`?${new URLSearchParams({ question })}`, { state: { row, shown: true } });
    },
    decline: (question) => questions.decline(question),
    next(postponed) {
      questions.next(postponed);
      if (window.location.search) void navigate(location.pathname, { state: { shown: true } });
    },
  };
}

/**
 * My progress. Reading it costs the server a pass over the whole pool, so labels are counted here in between: it is
 * read again once a minute, when the work runs out, when the judging may have been ended or resumed, and when `exact`
 * asks for it.
 */
export function useOverview(
  workSource: WorkSource,
  path: TaskPath,
  { gained, visit }: WorkFlow,
  { saved, waiting, uncounted }: QueueState,
  exact: boolean,
): UseQueryResult<Overview> {
  const idle = visit.data !== undefined && visit.data.state !== 'work';
  const version = `${saved} ${idle}`;
  const read = useRef(version);
  const overview = useQuery({
    queryKey: ['judging', 'overview', workSource.role, path],
    queryFn: async () => ({ counted: gained, overview: await workSource.overview(path) }),
    select({ counted, overview }): Overview {
      const more = Math.max(-overview.done, Math.min(gained - counted, overview.remaining));
      return { ...overview, done: overview.done + more, remaining: overview.remaining - more };
    },
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });

  const { refetch, dataUpdatedAt } = overview;
  const settled = waiting.length === 0;
  const closed = overview.data?.closed === true;
  const stopped = uncounted.some(({ reason }) => reason === 'judging-ended');
  useEffect(() => {
    if (!settled || (read.current === version && !exact)) return;
    if (!exact && !idle && !closed && !stopped && Date.now() - dataUpdatedAt < OVERVIEW_EVERY_MS) return;
    read.current = version;
    void refetch();
    // The date only holds a reading back: a change of it must not call for another.
    // eslint-disable-next-line react-hooks/exhaustive-deps
  }, [settled, version, exact, idle, closed, stopped, refetch]);
  return overview;
}
