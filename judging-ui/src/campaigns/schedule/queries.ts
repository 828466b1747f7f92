import { useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { campaignKey, useCampaign, useTask } from '../scope';

export type Schedule = Schemas['Schedule'];

export function useSchedule(): UseQueryResult<Schedule> {
  const { path } = useTask();
  return useGet('/api/campaigns/{campaign}/tasks/{task}/schedule', { path });
}

/** Loads again everything that is shown of the campaign. */
export function useRefresh(): () => Promise<void> {
  const queryClient = useQueryClient();
  const { id } = useCampaign();
  return () => queryClient.invalidateQueries({ queryKey: campaignKey(id) });
}
