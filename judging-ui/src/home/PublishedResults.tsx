import { Badge, Group, Stack, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { isRange } from '../../../src/evaluation/ranking';
import { useLanguage } from '../base/i18n/language';
import { Hint, PageLink, QueryBoundary, useGet } from '../base/ui';
import { scoreIn, shownBounds, shownColumns, type TaskResults } from '../results/columns';
import { RankingTable } from '../results/RankingTable';
import { EstimatesBadge, SampleNotes } from '../results/SampleNotes';
import { useIsPhone, useResultsView } from '../results/view';
import classes from './home.module.css';
import type { PageProps } from './page';

/** The rankings alone. Their intervals, tests and history are on the page of public results. */
export function PublishedResults({ page }: PageProps): ReactElement {
  const { t } = useTranslation('home');
  const params = { path: { campaign: page.id } };
  const results = useGet('/api/public/{campaign}/results', params, { dependsOn: [useLanguage()] });
  return (
    <Stack gap="xl">
      <QueryBoundary query={results}>
        {({ tasks }) => tasks.map((task) => <Ranking key={task.id} task={task} />)}
      </QueryBoundary>
      <PageLink to={`/public/${encodeURIComponent(page.id)}`}>{t('fullResults')}</PageLink>
    </Stack>
  );
}

function Ranking({ task }: { task: TaskResults }): ReactElement {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const columns = shownColumns(task, useResultsView(), useIsPhone());
  const [first, ...rest] = columns;
  const scores = task.runs.flatMap((run) => columns.flatMap((column) => scoreIn(run, column) ?? [])).map(shownBounds);
  const stage = task.published?.stage;
  return (
    <Stack gap="sm">
      <Group gap="sm">
        <Title order={3} miw={0}>
          {task.title}
        </Title>
        <EstimatesBadge {...task} />
        {stage && <Badge color={stage === 'final' ? 'teal' : 'yellow'}>{t(`terms.${stage}`)}</Badge>}
      </Group>
      {first ? (
        <div className={classes['ranking']}>
          <Stack gap="sm">
            <RankingTable task={task} columns={[first, ...rest]} tables={[]} />
          </Stack>
        </div>
      ) : (
        <Hint>{t(task.runs.length === 0 ? 'noRun' : 'noScore')}</Hint>
      )}
      <SampleNotes {...task} />
      {scores.some(isRange) && <Hint maw="100ch">{t('notes.range')}</Hint>}
      {scores.some(({ provisional }) => provisional) && (
        <Hint maw="100ch">{t('notes.provisional', { why: task.layout.provisional[language] })}</Hint>
      )}
    </Stack>
  );
}
