import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../base/api/client';
import { type Task, taskKey, useTask } from '../campaigns/scope';
import { useLanguage } from '../base/i18n/language';
import { useGet } from '../base/ui';
import { isSameTeam } from '../campaigns/people/queries';

export type Run = Schemas['Run'];

export const takesUploads = ({ timeline }: Task): boolean => timeline.phase === 'open' && !timeline.suspension;

export const takesLaterRuns = ({ timeline, laterRuns }: Task): boolean =>
  laterRuns.open && timeline.phase === 'closed' && !timeline.suspension;

export function useRuns(): UseQueryResult<Run[]> {
  const { path } = useTask();
  return useGet(
    '/api/campaigns/{campaign}/tasks/{task}/runs',
    { path },
    { refetchInterval: ({ state }) => state.data?.some(({ status }) => status === 'checking') && 700 },
  );
}

/** The list follows a run's status; its report is loaded again whenever that changes. */
export function useRunReport({ id, status, standing }: Run): UseQueryResult<Schemas['RunReport']> {
  const { path } = useTask();
  return useQuery({
    queryKey: [...taskKey(path), 'run-report', id, status, standing, useLanguage()],
    queryFn: () =>
      unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/runs/{run}', { params: { path: { ...path, run: id } } })),
  });
}

/** The names that hold a place in a team's quota. */
export function namesInQuota(runs: Run[], team: string | null): Set<string> {
  const holding = runs.filter(
    (run) =>
      isSameTeam(run.team, team) && !run.outsideQuota && (run.status === 'accepted' || run.status === 'checking'),
  );
  return new Set(holding.map(({ name }) => name));
}
