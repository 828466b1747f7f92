import { Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, PageLink } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import { Caption, ScoreValue } from '../results/ScoreValue';
import { useRuns } from '../runs/queries';
import { useOwnRuns } from './queries';
import { scoreAt, useColumnTitle } from './score-columns';

/** The scores of one of the team's runs, if it is on the leaderboard. */
export function RunScore({ id }: { id: string }): ReactElement | null {
  const { t } = useTranslation('leaderboard');
  const { path } = useTask();
  const own = useOwnRuns(useRuns().data).data;
  const columns = own?.columns ?? [];
  const titleOf = useColumnTitle(columns);
  const run = own?.runs.find((one) => one.id === id);
  if (!run) return null;
  const isScored = run.values.some((value) => value !== null);
  return (
    <Group role="group" aria-label={t('score')} gap="xl" align="end">
      {!isScored && <Text c="dimmed">{t('own.waiting')}</Text>}
      {isScored &&
        columns.map((column, place) => (
          <div key={`${column.unit} ${column.measure}`}>
            <Caption>{titleOf(column)}</Caption>
            <Text component="div" fz="xl" fw={place === 0 ? 700 : 400}>
              <ScoreValue brief score={scoreAt(run, place)} />
            </Text>
          </div>
        ))}
      {own?.grader && <Hint pb={4}>{t('gradedBriefly', { grader: own.grader })}</Hint>}
      <PageLink to={`${taskPath(path.campaign, path.task)}/leaderboard`} pb={4}>
        {t('open')}
      </PageLink>
    </Group>
  );
}
