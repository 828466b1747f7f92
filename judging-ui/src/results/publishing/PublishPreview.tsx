import { Alert, Paper, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { QueryBoundary } from '../../base/ui';
import { TaskHistory } from '../TaskHistory';

export function PublishPreview({ query }: { query: UseQueryResult<Schemas['PublicationPreview']> }): ReactElement {
  const { t } = useTranslation('results');
  return (
    <QueryBoundary query={query}>
      {(previews) => (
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
                <Text size="sm">
                  {[
                    !task.changes && t('preview.first'),
                    t('preview.runs', { count: task.runs }),
                    task.rehearsal && t('preview.rehearsal'),
                    task.missingVerdicts && t('preview.missingVerdicts'),
                    task.openAppeals > 0 && t('preview.openAppeals', { count: task.openAppeals }),
                  ]
                    .filter(Boolean)
                    .join(' ')}
                </Text>
                <TaskHistory {...task} />
              </Stack>
            </Paper>
          ))}
        </>
      )}
    </QueryBoundary>
  );
}
