import type { UseQueryResult } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';

export type Announcement = Schemas['Announcement'];

export const ROUTE = '/api/campaigns/{campaign}/announcements';

export function useAnnouncements(): UseQueryResult<Announcement[]> {
  const { id: campaign } = useCampaign();
  // A correction must reach a team whose page stays open.
  return useGet(ROUTE, { path: { campaign } }, { refetchInterval: 30_000 });
}

export function useTitleOf(): (announcement: Announcement) => string {
  const { t } = useTranslation('announcements');
  return ({ title, changes: [first], changeCount }) =>
    title ??
    (first && changeCount === 1
      ? t(`changes.${first.change}`, { id: first.question.id })
      : t('severalChanges', { number: changeCount }));
}
