import { Alert, Paper, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { describeSample } from '../../../../src/evaluation/sampling/summary';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useLanguage } from '../../base/i18n/language';
import { useCampaign } from '../../campaigns/scope';
import { TaskHistory } from '../TaskHistory';

export function usePreview(body: Schemas['PublicationPreviewRequest']): UseQueryResult<Schemas['PublicationPreview']> {
  const path = { campaign: useCampaign().id };
  return useQuery({
    gcTime: 0,
    enabled: body.tasks?.length !== 0,
    placeholderData: keepPreviousData,
    // What is published is what was read: it must not be swapped unnoticed.
    refetchOnWindowFocus: false,
    queryKey: ['publication-preview', path, body, useLanguage()],
    queryFn: () => unwrap(api.POST('/api/campaigns/{campaign}/publications/preview', { params: { path }, body })),
  });
}

export function PublishPreview({ previews }: { previews: Schemas['PublicationPreview'] }): ReactElement {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const remarksOn = (task: (typeof previews)[number]): unknown[] => [
    !task.changes && t('preview.first'),
    t('preview.runs', { count: task.runs }),
    task.rehearsal && t('preview.rehearsal'),
    task.unjudged && t('preview.missingVerdicts'),
    task.sample && describeSample(task.sample)[language],
    task.unscoredRuns.length > 0 && t('preview.unscoredRuns', { count: task.unscoredRuns.length }),
    task.openAppeals > 0 && t('preview.openAppeals', { count: task.openAppeals }),
  ];
  return (
    <>
      {previews[0]?.note && (
        <Alert role="note" title={t('preview.note')} style={{ whiteSpace: 'pre-wrap' }}>
          {previews[0].note}
        </Alert>
      )}
      {previews.map((task) => (
        <Paper key={task.id} withBorder p="sm">
          <Stack gap="xs">
            <Text fw={700}>{t('preview.title', { title: task.title })}</Text>
            <Text size="sm">{remarksOn(task).filter(Boolean).join(' ')}</Text>
            <TaskHistory {...task} />
          </Stack>
        </Paper>
      ))}
    </>
  );
}
