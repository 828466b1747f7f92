import { Alert } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { DateTime } from '../base/ui';
import { useCampaign } from './scope';

interface Props {
  move: 'open' | 'close';
  overview: Schemas['TaskOverview'];
}

/** What an organizer may have forgotten when opening or closing a task by hand. */
export function PhaseWarnings({ move, overview: { steps, extensions } }: Props): ReactElement | null {
  const { t } = useTranslation(['campaigns', 'schedule']);
  const { timezone } = useCampaign();
  if (move === 'open') {
    return steps.some(({ code }) => code === 'no-questions') ? <Alert color="red">{t('open.noQuestion')}</Alert> : null;
  }
  if (extensions.length === 0) return null;
  return (
    <Alert color="yellow" title={t('close.extensions', { count: extensions.length })}>
      {extensions.map(({ team, deadline }) => (
        <div key={team ?? ''}>
          {team ?? t('schedule:extensions.all')}
          {', '}
          <DateTime value={deadline} timeZone={timezone} />
        </div>
      ))}
    </Alert>
  );
}
