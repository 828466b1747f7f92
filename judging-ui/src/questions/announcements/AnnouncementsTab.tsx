import { Button, Stack } from '@mantine/core';
import { IconSpeakerphone } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { EmptyState, QueryBoundary, refreshPage } from '../../base/ui';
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
  const { mutate: markRead } = useMutation({
    mutationFn: (ids: string[]) =>
      unwrap(api.POST(`${ROUTE}/read`, { params: { path: { campaign: campaign.id } }, body: { ids } })),
    onSuccess: (_, ids) => {
      setFresh((earlier) => [...earlier, ...ids]);
      return refreshPage();
    },
  });
  const unread = query.data?.flatMap(({ id, read, held }) => (read || held ? [] : id)).join(' ');
  useEffect(() => {
    if (unread) markRead(unread.split(' '));
  }, [unread, markRead]);

  return (
    <Stack>
      {organizes(campaign) && !campaign.archived && (
        <Button
          w="fit-content"
          leftSection={<IconSpeakerphone size={16} aria-hidden />}
          onClick={() => setWriting(true)}
        >
          {t('write')}
        </Button>
      )}
      <QueryBoundary query={query}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState icon={IconSpeakerphone} title={t('none')} description={t('purpose')} />
          ) : (
            all.map((one) => <AnnouncementCard key={one.id} announcement={one} isNew={fresh.includes(one.id)} />)
          )
        }
      </QueryBoundary>
      {writing && <AnnouncementDialog onClose={() => setWriting(false)} />}
    </Stack>
  );
}
