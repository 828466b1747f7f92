import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import type { TaskScope } from '../../campaigns/scope';

type Path = TaskScope['path'];

const FRESH = { gcTime: 0, refetchInterval: 30_000 };

const TASK = '/api/campaigns/{campaign}/tasks/{task}';

export function useAppeals(path: Path): UseQueryResult<Schemas['Appeals']> {
  return useGet(`${TASK}/appeals`, { path }, FRESH);
}

export function useCases(path: Path): UseQueryResult<Schemas['AppealCase'][]> {
  return useGet(`${TASK}/adjudication/appeals`, { path }, FRESH);
}

export function useCaseFile(task: Path, appeal: string): UseQueryResult<Schemas['AppealCaseFile']> {
  // An appeal must not slip in unnoticed while the reply is being written.
  const options = { gcTime: 0, refetchOnWindowFocus: false };
  return useGet(`${TASK}/adjudication/appeals/{appeal}`, { path: { ...task, appeal } }, options);
}
