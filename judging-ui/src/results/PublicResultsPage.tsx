import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { PageHeader, QueryBoundary } from '../base/ui';
import { usePublicResults } from './queries';
import { Rankings } from './Rankings';
import { useResultsView } from './view';

export function PublicResultsPage(): ReactElement {
  const { t } = useTranslation('results');
  const { campaign = '' } = useParams();
  return (
    <QueryBoundary page query={usePublicResults(campaign, useResultsView().source.publication)}>
      {(results) => (
        <>
          <PageHeader title={results.title} description={t('publicTitle')} />
          <Rankings
            results={results}
            workbook={`/api/public/${encodeURIComponent(campaign)}/workbook`}
            timeZone={results.timezone}
          />
        </>
      )}
    </QueryBoundary>
  );
}
