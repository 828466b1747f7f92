import { Paper, Progress, SimpleGrid, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { taskKey, useTask } from '../campaigns/scope';
import { QueryBoundary } from '../base/shared/QueryBoundary';
import { TASK_ROUTE } from './queries';

export function TypeMix(): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns']);
  const { path } = useTask();
  const query = useQuery({
    queryKey: [...taskKey(path), 'question-counts'],
    queryFn: () => unwrap(api.GET(`${TASK_ROUTE}/question-counts`, { params: { path } })),
  });
  const gap = (missing: number): string => {
    if (missing === 0) return t('mix.met');
    return missing > 0 ? t('mix.missing', { number: missing }) : t('mix.over', { number: -missing });
  };
  return (
    <QueryBoundary query={query}>
      {(counts) => (
        <SimpleGrid cols={{ base: 2, sm: 4 }} role="group" aria-label={t('mix.title')}>
          {counts.map(({ type, count, target }) => (
            <Paper key={type} withBorder px="sm" py="xs">
              <Text size="sm" c="dimmed">
                {t(`campaigns:types.${type}`)}
                {target !== null && ` · ${gap(target - count)}`}
              </Text>
              <Text fw={700}>
                {t(target === null ? 'mix.plain' : 'mix.ofTarget', { number: count, target: target ?? 0 })}
              </Text>
              {target !== null && (
                <Progress
                  mt={4}
                  size="sm"
                  aria-hidden
                  value={target ? Math.min(100, (100 * count) / target) : 100}
                  color={count === target ? 'teal' : 'yellow'}
                />
              )}
            </Paper>
          ))}
        </SimpleGrid>
      )}
    </QueryBoundary>
  );
}
