import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskKey, type TaskScope } from '../../campaigns/scope';

type Path = TaskScope['path'];

const FRESH = { gcTime: 0, refetchInterval: 30_000 };

export const appealsKey = (path: Path): string[] => [...taskKey(path), 'appeals'];

export function useAppeals(path: Path, options: object = FRESH): UseQueryResult<Schemas['Appeals']> {
  return useQuery({
    ...options,
    queryKey: appealsKey(path),
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/appeals', { params: { path } })),
  });
}

export function useCases(path: Path): UseQueryResult<Schemas['AppealCase'][]> {
  return useQuery({
    ...FRESH,
    queryKey: [...appealsKey(path), 'cases'],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/adjudication/appeals', { params: { path } })),
  });
}

export function useCaseFile(task: Path, appeal: string): UseQueryResult<Schemas['AppealCaseFile']> {
  const path = { ...task, appeal };
  return useQuery({
    gcTime: 0,
    // An appeal must not slip in unnoticed while the reply is being written.
    refetchOnWindowFocus: false,
    queryKey: [...appealsKey(task), 'cases', appeal],
    queryFn: () =>
      unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/adjudication/appeals/{appeal}', { params: { path } })),
  });
}
