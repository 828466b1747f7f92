import { Text } from '@mantine/core';
import { TrophyIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../base/ui';
import { campaignPath } from '../campaigns/paths';
import { organizes, useTask } from '../campaigns/scope';
import type { ActionProps } from '../campaigns/slots';
import { useResults } from './queries';

export function ResultsAction({ variant }: ActionProps): ReactElement | null {
  const { t } = useTranslation('results');
  const { campaign, task } = useTask();
  const live = organizes(task);
  const published = useResults({ view: 'published' }, !live);

  if (live && !task.timeline.questionsReleased && task.timeline.phase !== 'closed') return null;
  if (!live && !published.data?.tasks.some(({ id }) => id === task.id)) {
    // Someone who has other work here need not be told.
    return published.isSuccess && variant === 'filled' ? <Text c="dimmed">{t('action.waiting')}</Text> : null;
  }
  return (
    <ButtonLink to={`${campaignPath(campaign.id)}/results`} variant={variant} icon={TrophyIcon}>
      {t(live ? 'action.live' : 'action.published')}
    </ButtonLink>
  );
}
