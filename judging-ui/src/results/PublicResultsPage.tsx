import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { useLanguage } from '../base/i18n/language';
import { PageHeader, QueryBoundary, useGet } from '../base/ui';
import { Rankings } from './Rankings';
import { useResultsView } from './view';

export function PublicResultsPage(): ReactElement {
  const { t } = useTranslation('results');
  const { campaign = '' } = useParams();
  const params = { path: { campaign }, query: useResultsView().source };
  const options = { placeholderData: keepPreviousData, dependsOn: [useLanguage()] };
  return (
    <QueryBoundary page query={useGet('/api/public/{campaign}/results', params, options)}>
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
