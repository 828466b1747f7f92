import { Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Details, Hint, Section, useGet } from '../../../base/ui';
import { RunLink } from '../../../results/RunLink';
import { useRunParams } from '../../../results/analysis/queries';

export function FunnelCard({ task, run }: { task: string; run: string }): ReactElement | null {
  const { t } = useTranslation('qa');
  const { data } = useGet('/api/campaigns/{campaign}/results/runs/{run}/funnel', useRunParams(task, run), {
    gcTime: 0,
  });
  if (!data || data.questions === 0) return null;
  const { questions, stages, awaiting, hasRanking } = data;
  const list = (summary: string, ids: string[]): ReactNode =>
    ids.length > 0 && (
      <Details summary={summary}>
        <Group gap="xs" fz="sm">
          {ids.map((question) => (
            <RunLink key={question} task={task} run={run} question={question}>
              {question}
            </RunLink>
          ))}
        </Group>
      </Details>
    );
  return (
    <Section title={t('funnel.title')}>
      {stages.map(({ stage, reached, lost }) => (
        <Stack key={stage} gap={4} maw={720}>
          <Group justify="space-between">
            <Text size="sm" fw={600}>
              {t(`funnel.${stage}`)}
            </Text>
            <Text size="sm">
              {reached} / {questions}
            </Text>
          </Group>
          <Progress size="lg" aria-label={t(`funnel.${stage}`)} value={(100 * reached) / questions} />
          {list(t('funnel.lost', { count: lost.length }), lost)}
        </Stack>
      ))}
      {list(t('funnel.awaiting', { count: awaiting.length }), awaiting)}
      <Hint maw="100ch">
        {t('funnel.help')} {stages[0]?.stage === 'document' && t(hasRanking ? 'funnel.ranked' : 'funnel.cited')}
      </Hint>
    </Section>
  );
}
