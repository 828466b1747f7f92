import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { type Action, refreshPage, useAction, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';

export type SystemRun = Schemas['SystemRun'];
export type Request = Omit<Schemas['StartSystem'], 'confirm'>;

export const SYSTEMS = '/api/campaigns/{campaign}/tasks/{task}/systems';

/** Follows the system that is at work, whoever started it, and loads the page again when it ends. */
export function useSystems(): UseQueryResult<Schemas['Systems']> {
  const { path, task } = useTask();
  const query = useGet(
    SYSTEMS,
    { path },
    {
      dependsOn: [task.hasCorpus],
      refetchInterval: ({ state }) => state.data?.latest?.state === 'running' && 1000,
    },
  );
  const isRunning = query.data?.latest?.state === 'running';
  const wasRunning = useRef(isRunning);
  useEffect(() => {
    if (wasRunning.current && !isRunning) void refreshPage();
    wasRunning.current = isRunning;
  }, [isRunning]);
  return query;
}

export function useStart(): Action & { mutate: (request: Request) => void } {
  const params = { path: useTask().path };
  // A short run may end before the page is loaded again, so the list of runs is loaded once more after it.
  return useAction(
    (request: Request, confirm) => unwrap(api.POST(SYSTEMS, { params, body: { ...request, confirm } })),
    refreshPage,
  );
}
