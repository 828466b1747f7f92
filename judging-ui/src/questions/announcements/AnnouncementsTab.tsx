import { Button, Stack } from '@mantine/core';
import { MegaphoneIcon } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { EmptyState, QueryBoundary, useAction } from '../../base/ui';
import { organizes, useCampaign } from '../../campaigns/scope';
import { AnnouncementCard } from './AnnouncementCard';
import { AnnouncementDialog } from './AnnouncementDialog';
import { ROUTE, useAnnouncements } from './queries';

export function AnnouncementsTab(): ReactElement {
  const { t } = useTranslation('announcements');
  const campaign = useCampaign();
  const query = useAnnouncements();
  const [writing, setWriting] = useState(false);
  // They keep their "new" mark until the reader leaves the page.
  const [fresh, setFresh] = useState<string[]>([]);
  const { mutate: markRead } = useAction(async (ids: string[]) => {
    await unwrap(api.POST(`${ROUTE}/read`, { params: { path: { campaign: campaign.id } }, body: { ids } }));
    setFresh((earlier) => [...earlier, ...ids]);
  });
  const unread = query.data?.flatMap(({ id, read, held }) => (read || held ? [] : id)).join(' ');
  useEffect(() => {
    if (unread) markRead(unread.split(' '));
  }, [unread, markRead]);

  return (
    <Stack>
      {organizes(campaign) && !campaign.archived && (
        <Button w="fit-content" leftSection={<MegaphoneIcon size={16} aria-hidden />} onClick={() => setWriting(true)}>
          {t('write')}
        </Button>
      )}
      {query.data?.length === 0 && <EmptyState icon={MegaphoneIcon} title={t('none')} description={t('purpose')} />}
      <QueryBoundary query={query}>
        {(all) => all.map((one) => <AnnouncementCard key={one.id} announcement={one} isNew={fresh.includes(one.id)} />)}
      </QueryBoundary>
      {writing && <AnnouncementDialog onClose={() => setWriting(false)} />}
    </Stack>
  );
}
