import { Alert, Group, Text } from '@mantine/core';
import { MegaphoneIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../../base/ui';
import { campaignPath } from '../../campaigns/paths';
import { useCampaign } from '../../campaigns/scope';
import { useAnnouncements, useTitleOf } from './queries';

export function UnreadBanner(): ReactElement | null {
  const { t } = useTranslation('announcements');
  const campaign = useCampaign();
  const titleOf = useTitleOf();
  const unread = useAnnouncements().data?.filter(({ read, held }) => !read && !held) ?? [];
  const [latest] = unread;
  if (!latest) return null;
  return (
    <Alert color="yellow" role="status" mb="md" py="xs" icon={<MegaphoneIcon aria-hidden />}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" miw={0}>
          {t('unread', { count: unread.length })} <strong>{titleOf(latest)}</strong>
        </Text>
        <ButtonLink to={`${campaignPath(campaign.id)}/announcements`} variant="default" size="compact-sm">
          {t('read')}
        </ButtonLink>
      </Group>
    </Alert>
  );
}
