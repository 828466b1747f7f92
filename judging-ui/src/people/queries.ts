import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from '../api/client';
import { campaignKey, organizes, useCampaign } from '../campaigns/scope';

export function usePeople(): UseQueryResult<Schemas['People']> {
  const campaign = useCampaign();
  return useQuery({
    queryKey: [...campaignKey(campaign.id), 'people'],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/people', { params: { path: { campaign: campaign.id } } })),
    enabled: organizes(campaign),
  });
}

/** The server ignores case in team names. */
export const isSameTeam = (a: string, b: string | null): boolean => a.toLowerCase() === b?.toLowerCase();
