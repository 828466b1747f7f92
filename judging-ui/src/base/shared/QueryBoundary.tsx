import { Box } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../api/client';
import { ErrorAlert } from './ErrorAlert';
import { Loading } from './Loading';
import { NotFoundPage } from './NotFoundPage';

interface Props<Data> {
  query: UseQueryResult<Data>;
  /** The query loads what the whole page is about, so a 404 shows the not-found page. */
  page?: boolean;
  children: (data: Data) => ReactNode;
}

export function QueryBoundary<Data>({ query, page = false, children }: Props<Data>): ReactElement {
  const { t } = useTranslation();
  const { data, error } = query;
  const status = error instanceof ApiError ? error.status : 0;
  const retry = (): void => void query.refetch();

  if (page && status === 404) return <NotFoundPage />;
  if (status === 403 || status === 404) return <ErrorAlert error={error} />;
  if (data === undefined) return error ? <ErrorAlert error={error} onRetry={retry} /> : <Loading />;
  // A failed refresh keeps the content, and with it whatever was being typed.
  return (
    <>
      {error && (
        <Box mb="md">
          <ErrorAlert error={error} title={t('errors.stale')} onRetry={retry} />
        </Box>
      )}
      {children(data)}
    </>
  );
}
