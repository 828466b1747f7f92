import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, taskKey, useCampaign, useTask } from '../scope';

export type Schedule = Schemas['Schedule'];

export function useSchedule(): UseQueryResult<Schedule> {
  const { path } = useTask();
  return useQuery({
    queryKey: [...taskKey(path), 'schedule'],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/schedule', { params: { path } })),
  });
}

/** Loads again everything that is shown of the campaign. */
export function useRefresh(): () => Promise<void> {
  const queryClient = useQueryClient();
  const { id } = useCampaign();
  return () => queryClient.invalidateQueries({ queryKey: campaignKey(id) });
}
