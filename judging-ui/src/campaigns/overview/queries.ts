import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { useCampaign } from '../scope';

export function useOverview(enabled = true): UseQueryResult<Schemas['CampaignOverview']> {
  const { id: campaign, tasks, now } = useCampaign();
  // What comes next changes with a phase, and when a deadline passes during an extension.
  const stages = tasks.map(({ timeline: { phase, deadline } }) => [phase, deadline !== null && deadline <= now]);
  return useGet('/api/campaigns/{campaign}/overview', { path: { campaign } }, { enabled, dependsOn: stages });
}
