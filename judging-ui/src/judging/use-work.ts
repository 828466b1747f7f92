import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Desk, Overview, TaskPath, Work } from './desks';
import type { Sheet } from './logic/sheet';
import type { LabelQueue, QueuedLabel, QueueState } from './saving/label-queue';

const LOOK_AGAIN_MS = 15_000;
const OVERVIEW_DELAY_MS = 400;

export interface Place {
  question: string;
  row?: string;
}

/** `saving`: nothing came, but that is only sure once the server has every label. */
export type Visit = Work | { state: 'saving' };

export interface WorkFlow {
  visit: UseQueryResult<Visit>;
  /** Changes each time that a question is opened. */
  visitKey: string;
  startRow: string | undefined;
  open(place: Place): void;
  /** Goes to the next question that has work, leaving one for later if it is named. */
  next(postponed?: string): void;
}

function withUnsaved(sheet: Sheet, unsaved: readonly QueuedLabel[]): Sheet {
  const latest = new Map(unsaved.map((label) => [label.item, label]));
  const items = sheet.items.map((item) => {
    const queued = latest.get(item.id);
    if (!queued) return item;
    const { label, comment = null, referred = false } = queued;
    const choice = label && { label, class: queued.class, comment, referred };
    return { ...item, choice };
  });
  return { ...sheet, items };
}

/** Which question is on the screen: the one in the address, or else the next that has work. */
export function useWork(desk: Desk, path: TaskPath, queue: LabelQueue, { waiting }: QueueState): WorkFlow {
  const navigate = useNavigate();
  const location = useLocation();
  const question = new URLSearchParams(location.search).get('question');
  const postponed = useRef(new Set<string>());

  async function load(): Promise<Visit> {
    // Read before asking: a label that is acknowledged meanwhile may be missing from the answer.
    const unsaved = queue.snapshot().waiting;
    if (question) return { state: 'work', sheet: withUnsaved(await desk.sheet(path, question), unsaved) };
    const unsettled = [...new Set(unsaved.map((label) => label.question))];
    let work = await desk.next(path, [...unsettled, ...postponed.current]);
    if (work.state !== 'work' && postponed.current.size > 0) {
      postponed.current.clear();
      work = await desk.next(path, unsettled);
    }
    return work.state !== 'work' && unsaved.length > 0 ? { state: 'saving' } : work;
  }

  const visit = useQuery({
    queryKey: ['judging', 'visit', desk.role, path, location.key, question],
    queryFn: load,
    staleTime: Infinity,
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data?.state === 'held' ? LOOK_AGAIN_MS : false),
  });

  const { refetch } = visit;
  const canLookAgain = visit.data?.state === 'saving' && waiting.length === 0;
  useEffect(() => {
    if (canLookAgain) void refetch();
  }, [canLookAgain, refetch]);

  return {
    visit,
    visitKey: location.key,
    startRow: (location.state as { row?: string } | null)?.row,
    open: ({ question, row }) => void navigate(`?${new URLSearchParams({ question })}`, { state: { row } }),
    next(left) {
      if (left !== undefined) postponed.current.add(left);
      void navigate(location.pathname, { replace: question === null });
    },
  };
}

/** My progress, read again shortly after `changes` does, and not for each label of a quick series. */
export function useOverview(desk: Desk, path: TaskPath, changes: string): UseQueryResult<Overview> {
  const overview = useQuery({ queryKey: ['judging', 'overview', desk.role, path], queryFn: () => desk.overview(path) });
  const [first] = useState(changes);
  const { refetch } = overview;
  useEffect(() => {
    if (changes === first) return;
    const timer = setTimeout(() => void refetch(), OVERVIEW_DELAY_MS);
    return () => clearTimeout(timer);
  }, [changes, first, refetch]);
  return overview;
}
