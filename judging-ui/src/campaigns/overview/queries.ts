import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, useCampaign } from '../scope';

export function useOverview(enabled = true): UseQueryResult<Schemas['CampaignOverview']> {
  const { id: campaign, tasks, now } = useCampaign();
  // What comes next changes with a phase, and when a deadline passes during an extension.
  const stages = tasks.map(({ timeline: { phase, deadline } }) => [phase, deadline !== null && deadline <= now]);
  return useQuery({
    queryKey: [...campaignKey(campaign), 'overview', stages],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/overview', { params: { path: { campaign } } })),
    enabled,
    staleTime: 0,
  });
}
