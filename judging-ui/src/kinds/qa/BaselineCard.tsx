import { Button, Group, Progress, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ErrorAlert, Section, useArchived, useJob } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { useRuns } from '../../runs/queries';

export function BaselineCard(): ReactElement | null {
  const { t } = useTranslation('qa', { keyPrefix: 'baseline' });
  const { path } = useTask();
  const { data: runs = [] } = useRuns();
  const job = useJob(() => unwrap(api.POST('/api/campaigns/{campaign}/tasks/{task}/baseline', { params: { path } })));

  const exists = runs.some(
    ({ name, standing, status }) => name === 'baseline' && standing === 'baseline' && status === 'accepted',
  );
  const { isPending: busy, progress } = job;
  const label = progress ? t('progress', { ...progress, total: progress.total ?? 0 }) : t('waiting');
  if (useArchived()) return null;
  return (
    <Section title={t('title')}>
      <Text size="sm" maw="80ch">
        {t('help')} {exists && t('replaces')}
      </Text>
      <Group>
        <Button variant="default" loading={busy} onClick={() => job.mutate()}>
          {t(exists ? 'again' : 'start')}
        </Button>
        <Text size="sm" role="status">
          {busy ? label : exists && job.data?.changes.join(' ')}
        </Text>
      </Group>
      {busy && <Progress aria-label={label} value={progress?.total ? (100 * progress.done) / progress.total : 0} />}
      <ErrorAlert error={job.error} />
    </Section>
  );
}
