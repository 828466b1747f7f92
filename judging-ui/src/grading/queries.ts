import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { Schemas } from '../base/api/client';
import { refreshPage, useGet } from '../base/ui';
import { useTask } from '../campaigns/scope';

export type Grading = Schemas['Grading'];
export type Purpose = keyof Schemas['Gradings'];

export const GRADING = '/api/campaigns/{campaign}/tasks/{task}/grading';

/** A colleague, or a team's upload, may start one at any time. */
const REFETCH_MS = { running: 1000, otherwise: 15_000 };

/** Follows a grading. When it ends, the rest of the page is loaded again, since it has new labels to show. */
export function useGradings(purpose: Purpose): UseQueryResult<Schemas['Gradings']> {
  const refetchInterval = ({ state }: { state: { data?: Schemas['Gradings'] } }): number =>
    REFETCH_MS[state.data?.[purpose]?.state === 'running' ? 'running' : 'otherwise'];
  const query = useGet(GRADING, { path: useTask().path }, { refetchInterval });
  const isRunning = query.data?.[purpose]?.state === 'running';
  const wasRunning = useRef(isRunning);
  useEffect(() => {
    if (wasRunning.current && !isRunning) void refreshPage();
    wasRunning.current = isRunning;
  }, [isRunning]);
  return query;
}

/** A leaderboard's grader stays on between uploads. */
export function isOn(grading: Grading | null, purpose: Purpose): boolean {
  return grading?.state === 'running' || (purpose === 'board' && grading?.state === 'done');
}
