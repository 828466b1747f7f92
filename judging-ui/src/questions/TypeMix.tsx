import { Paper, Progress, SimpleGrid, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, QueryBoundary, useGet } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { TASK_ROUTE } from './queries';

export function TypeMix(): ReactElement {
  const { t } = useTranslation(['questions', 'campaigns']);
  const { path } = useTask();
  const query = useGet(`${TASK_ROUTE}/question-counts`, { path });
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
              <Hint>
                {t(`campaigns:types.${type}`)}
                {target !== null && ` · ${gap(target - count)}`}
              </Hint>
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
