import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { organizes, taskKey, useTask } from '../../campaigns/scope';

export function useLicence(): UseQueryResult<Schemas['Licence']> {
  const { path } = useTask();
  return useQuery({
    queryKey: [...taskKey(path), 'licence'],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/licence', { params: { path } })),
  });
}

export function useMustAcceptLicence(): boolean {
  const { task } = useTask();
  const { data } = useLicence();
  return !organizes(task) && data !== undefined && data.text !== '' && data.acceptedAt === null;
}
