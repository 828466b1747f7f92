import { useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { campaignKey, organizes, type Role, useCampaign } from '../scope';

export const ROLES: Role[] = ['participant', 'judge', 'adjudicator', 'organizer'];

export const mayBeSpecialist = (role: Role): boolean => role === 'judge' || role === 'adjudicator';

/** A refetch interval that follows the mails until they have left, or failed. */
export function whileMailing(data?: { invitations: Schemas['OpenInvitation'][] }): number | false {
  return data?.invitations.some(({ mail }) => mail === 'sending') ? 2000 : false;
}

/** For someone who has just lost access to the campaign. */
export function useLeave(): () => Promise<void> {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const queryKey = campaignKey(useCampaign().id);
  return async () => {
    queryClient.removeQueries({ queryKey: ['campaigns'] });
    await navigate('/');
    queryClient.removeQueries({ queryKey });
  };
}

export function usePeople(): UseQueryResult<Schemas['People']> {
  const campaign = useCampaign();
  return useGet(
    '/api/campaigns/{campaign}/people',
    { path: { campaign: campaign.id } },
    { enabled: organizes(campaign), refetchInterval: ({ state }) => whileMailing(state.data) },
  );
}

/** The server ignores case in team names. */
export const isSameTeam = (a: string, b: string | null): boolean => a.toLowerCase() === b?.toLowerCase();

/** The same but for accents, spaces and punctuation. */
export function isSimilarTeam(a: string, b: string): boolean {
  return a.localeCompare(b, 'en', { sensitivity: 'base', ignorePunctuation: true }) === 0;
}
