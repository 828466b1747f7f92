import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskKey, useTask } from '../../campaigns/scope';

export const PROVIDED = '/api/campaigns/{campaign}/tasks/{task}/provided-documents';

export type Ranking = NonNullable<Schemas['ProvidedDocuments']['ranking']>;

export function useProvided(): UseQueryResult<Schemas['ProvidedDocuments']> {
  const { path } = useTask();
  return useQuery({
    queryKey: [...taskKey(path), 'provided-documents'],
    queryFn: () => unwrap(api.GET(PROVIDED, { params: { path } })),
    // The questions and the corpus change on other pages.
    staleTime: 0,
  });
}
