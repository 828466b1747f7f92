import type { UseQueryResult } from '@tanstack/react-query';
import { useGet } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';

export const APPEALS = '/api/campaigns/{campaign}/tasks/{task}/appeals';
export const CASES = '/api/campaigns/{campaign}/tasks/{task}/adjudication/appeals';
export const FRESH = { gcTime: 0, refetchInterval: 30_000 };

export function useCases(): UseQueryResult<Schemas['AppealCase'][]> {
  return useGet(CASES, { path: useTask().path }, FRESH);
}
