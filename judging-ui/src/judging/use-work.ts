import { useWindowEvent } from '@mantine/hooks';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import { NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router';
import { ApiError } from '../base/api/client';
import { refreshSession } from '../base/api/session';
import { useTask } from '../campaigns/scope';
import {
  adjudicatorWork,
  isShutOut,
  judgeWork,
  type Overview,
  type Role,
  type Work,
  type WorkSource,
} from './work-sources';
import { STEADY } from './adjudication/queries';
import type { LabelQueue, QueueState } from './saving/label-queue';
import { questionsInSession } from './saving/saved-questions';
import { type Place, QuestionQueue, type QuestionQueueState, type Source } from './saving/question-queue';

const OVERVIEW_EVERY_MS = 60_000;

export interface WorkFlow extends QuestionQueueState {
  role: Role;
  source: WorkSource;
  /** How many more items have a label than when the screen opened. */
  gained: number;
  open(place: Place): void;
  /** Goes to the next question that has work, leaving one for later if it is named. */
  next(postponed?: string): void;
  decline(question: string): void;
  resume(): void;
}

function sourceOf(workSource: WorkSource): Source {
  const next = (skip: string[]): Promise<Work> =>
    workSource.next(skip).catch((error: unknown) => {
      if (isShutOut(error)) return { state: 'removed' };
      throw error;
    });
  return {
    next: (skip) =>
      next(skip).catch(async (error: unknown) => {
        if (!(error instanceof ApiError && error.code === 'csrf') || !(await refreshSession())) throw error;
        return next(skip);
      }),
    view: (question) => workSource.view(question),
    // If this fails, the lease runs out by itself.
    giveBack: (question) => void workSource.giveBack?.(question).catch(() => null),
  };
}

/** Which question is on the screen: the one in the address, or else the next that has work. */
export function useWork(role: Role, queue: LabelQueue, questionsAhead: number): WorkFlow {
  const source = (role === 'judge' ? judgeWork : adjudicatorWork)(useTask().path);
  const navigate = useNavigate();
  const location = useLocation();
  const navigation = useNavigationType();
  const [questions] = useState(
    () => new QuestionQueue(sourceOf(source), queue, questionsInSession(location.pathname), questionsAhead),
  );
  const state = useSyncExternalStore(questions.subscribe, questions.snapshot);
  useEffect(() => questions.start(), [questions]);
  useWindowEvent('pagehide', () => questions.giveBack());
  useWindowEvent('online', () => questions.resume());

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
    ...state,
    role,
    source,
    gained: questions.gained,
    open({ question, row }) {
      questions.open({ question, row });
      void navigate(`?${new URLSearchParams({ question })}`, { state: { row, shown: true } });
    },
    resume: () => questions.resume(),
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
export function useOverview(work: WorkFlow, saving: QueueState, exact: boolean): UseQueryResult<Overview> {
  const { role, source, gained, visit } = work;
  const { saved, waiting, uncounted } = saving;
  const idle = visit !== undefined && visit.state !== 'work';
  const version = `${saved} ${idle}`;
  const read = useRef(version);
  const overview = useQuery({
    queryKey: ['judging', 'overview', role, useTask().path],
    queryFn: async () => ({ counted: gained, overview: await source.overview() }),
    select({ counted, overview }): Overview {
      const more = Math.max(-overview.done, Math.min(gained - counted, overview.remaining));
      return { ...overview, done: overview.done + more, remaining: overview.remaining - more };
    },
    ...STEADY,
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
