import { Text } from '@mantine/core';
import { HourglassIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { EmptyState, PageLink, QueryBoundary } from '../base/ui';
import { campaignApiPath } from '../campaigns/paths';
import { organizes, useCampaign } from '../campaigns/scope';
import { ExportMenu } from './ExportMenu';
import { PublishButton } from './publishing/PublishButton';
import { useResults } from './queries';
import { Rankings } from './Rankings';
import { useResultsView } from './view';

export function ResultsTab(): ReactElement {
  const { t } = useTranslation('results');
  const unpublished = (
    <EmptyState icon={HourglassIcon} title={t('unpublished.title')} description={t('unpublished.description')} />
  );
  return (
    <QueryBoundary query={useResults(useResultsView().source)}>
      {(results) => (results ? <MembersResults results={results} /> : unpublished)}
    </QueryBoundary>
  );
}

function MembersResults({ results }: { results: Schemas['Results'] }): ReactElement {
  const { t } = useTranslation('results');
  const campaign = useCampaign();
  const live = results.tasks.filter((task) => task.live);
  const publicPage = `/public/${encodeURIComponent(campaign.id)}`;
  return (
    <Rankings
      results={results}
      workbook={`${campaignApiPath(campaign.id)}/exports/workbook`}
      timeZone={campaign.timezone}
      offersLive={campaign.tasks.some(organizes)}
      action={
        <>
          <ExportMenu results={results} />
          {live.length > 0 && !campaign.archived && <PublishButton tasks={live} />}
        </>
      }
    >
      {results.publications.some(({ audience }) => audience === 'public') && (
        <Text size="sm">
          {t('publicPage')}{' '}
          <PageLink to={publicPage} inherit>
            {location.origin + publicPage}
          </PageLink>
        </Text>
      )}
    </Rankings>
  );
}
