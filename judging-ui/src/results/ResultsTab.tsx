import { Button, Group, Stack, Text } from '@mantine/core';
import { IconFileSpreadsheet, IconHourglass } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { downloadUrl, type Schemas } from '../api/client';
import { campaignApiPath } from '../campaigns/paths';
import { organizes, useCampaign } from '../campaigns/scope';
import { DateTime } from '../shared/DateTime';
import { EmptyState } from '../shared/EmptyState';
import { QueryBoundary } from '../shared/QueryBoundary';
import { columnsOf, nameOf } from './columns';
import { Definitions } from './Definitions';
import { PublishButton } from './PublishButton';
import { useResults } from './queries';
import { BreakdownSwitch, CreditSwitch, SourceSwitch } from './switches';
import { TaskRanking } from './TaskRanking';
import { useResultsView } from './view';

export function ResultsTab(): ReactElement {
  const { t } = useTranslation('results');
  const query = useResults(useResultsView().source);
  return (
    <QueryBoundary query={query}>
      {(results) =>
        results ? (
          <Rankings results={results} />
        ) : (
          <EmptyState icon={IconHourglass} title={t('unpublished.title')} description={t('unpublished.description')} />
        )
      }
    </QueryBoundary>
  );
}

function Rankings({ results: { publication, tasks } }: { results: Schemas['Results'] }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const { breakdown, lenient, source } = useResultsView();
  const isOrganizer = campaign.tasks.some(organizes);
  const measures = tasks.flatMap((task) => columnsOf(task, breakdown)).map(({ measure }) => nameOf(measure, lenient));

  return (
    <Stack gap="lg">
      <Group justify="space-between">
        <Text>
          {publication ? (
            <>
              {t(tasks.some(({ live }) => live) ? 'status.live' : 'status.published', { number: publication.number })}{' '}
              <DateTime value={publication.publishedAt} />.
            </>
          ) : (
            t('status.private')
          )}
        </Text>
        <Group gap="xs">
          <Button
            component="a"
            href={downloadUrl(`${campaignApiPath(campaign.id)}/exports/workbook${source ? `?view=${source}` : ''}`)}
            download
            variant="default"
            leftSection={<IconFileSpreadsheet size={18} aria-hidden />}
          >
            {t('workbook')}
          </Button>
          {isOrganizer && !source && <PublishButton />}
        </Group>
      </Group>
      <Group gap="sm">
        <BreakdownSwitch />
        <CreditSwitch />
        {isOrganizer && publication && <SourceSwitch />}
      </Group>
      {tasks.map((task) => (
        <TaskRanking key={task.id} task={task} publication={publication} />
      ))}
      <Definitions measures={measures} />
    </Stack>
  );
}
