import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';

export const PROVIDED = '/api/campaigns/{campaign}/tasks/{task}/provided-documents';

export type Ranking = NonNullable<Schemas['ProvidedDocuments']['ranking']>;

export function useProvided(): UseQueryResult<Schemas['ProvidedDocuments']> {
  const { path } = useTask();
  return useGet(PROVIDED, { path });
}
