import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, useCampaign } from '../../campaigns/scope';

export type Announcement = Schemas['Announcement'];

export const ROUTE = '/api/campaigns/{campaign}/announcements';

export const announcementsKey = (campaign: string): string[] => [...campaignKey(campaign), 'announcements'];

export function useAnnouncements(): UseQueryResult<Announcement[]> {
  const { id: campaign } = useCampaign();
  return useQuery({
    queryKey: announcementsKey(campaign),
    queryFn: () => unwrap(api.GET(ROUTE, { params: { path: { campaign } } })),
    // A correction must reach a team whose page stays open.
    refetchInterval: 30_000,
  });
}

export function useTitleOf(): (announcement: Announcement) => string {
  const { t } = useTranslation('announcements');
  return ({ title, changes: [first], changeCount }) =>
    title ??
    (first && changeCount === 1
      ? t(`changes.${first.change}`, { id: first.question.id })
      : t('severalChanges', { number: changeCount }));
}
