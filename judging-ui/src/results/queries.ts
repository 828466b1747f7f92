import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, ApiError, type Schemas, unwrap } from '../api/client';
import { campaignKey, useCampaign } from '../campaigns/scope';
import { useLanguage } from '../i18n/language';

// Scores move with every verdict, so none is kept from an earlier visit.
const FRESH = { gcTime: 0, refetchInterval: 15_000 };

/** Null when nothing is published for the viewer. */
export function useResults(view?: 'published', enabled = true): UseQueryResult<Schemas['Results'] | null> {
  const path = { campaign: useCampaign().id };
  return useQuery({
    ...FRESH,
    enabled,
    placeholderData: keepPreviousData,
    queryKey: [...campaignKey(path.campaign), 'results', view, useLanguage()],
    queryFn: () =>
      unwrap(api.GET('/api/campaigns/{campaign}/results', { params: { path, query: { view } } })).catch((error) => {
        if (error instanceof ApiError && error.code === 'not-published') return null;
        throw error;
      }),
  });
}

export function useRunScores(task: string, run: string, view?: 'published'): UseQueryResult<Schemas['RunDetail']> {
  const path = { campaign: useCampaign().id, run };
  return useQuery({
    ...FRESH,
    queryKey: [...campaignKey(path.campaign), 'run-scores', task, run, view],
    queryFn: () =>
      unwrap(api.GET('/api/campaigns/{campaign}/results/runs/{run}', { params: { path, query: { task, view } } })),
  });
}
