import { Button, Group, Progress, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, unwrap } from '../../../base/api/client';
import { useTask } from '../../../campaigns/scope';
import { Section } from '../../../campaigns/Section';
import { useRuns } from '../../../runs/queries';
import { ErrorAlert } from '../../../base/shared/ErrorAlert';

const POLL_MILLISECONDS = 500;

const isOver = (state?: string): boolean => state === 'done' || state === 'failed';

export function BaselineCard(): ReactElement {
  const { t } = useTranslation('baseline');
  const { path } = useTask();
  const { data: runs = [], refetch } = useRuns();
  const start = useMutation({
    mutationFn: () => unwrap(api.POST('/api/campaigns/{campaign}/tasks/{task}/baseline', { params: { path } })),
  });
  const id = start.data?.job ?? '';
  const { data: job, error } = useQuery({
    queryKey: ['job', id],
    queryFn: () => unwrap(api.GET('/api/jobs/{job}', { params: { path: { job: id } } })),
    enabled: id !== '',
    refetchInterval: ({ state }) => !isOver(state.data?.state) && POLL_MILLISECONDS,
  });
  const made = job?.subject;
  useEffect(() => {
    if (made) void refetch();
  }, [made, refetch]);

  const exists = runs.some(({ standing, status }) => standing === 'baseline' && status === 'accepted');
  const busy = start.isPending || (id !== '' && !isOver(job?.state));
  const progress = job?.progress;
  const label = progress ? t('progress', { ...progress, total: progress.total ?? 0 }) : t('waiting');
  return (
    <Section title={t('title')}>
      <Text size="sm" maw="80ch">
        {t('help')} {exists && t('replaces')}
      </Text>
      <Group>
        <Button variant="default" loading={busy} onClick={() => start.mutate()}>
          {t(exists ? 'again' : 'start')}
        </Button>
        <Text size="sm" role="status">
          {busy ? label : exists && job?.changes.join(' ')}
        </Text>
      </Group>
      {busy && <Progress aria-label={label} value={progress?.total ? (100 * progress.done) / progress.total : 0} />}
      <ErrorAlert
        error={start.error ?? error ?? (job?.failure && new ApiError(422, job.failure.code, job.failure.message))}
      />
    </Section>
  );
}
