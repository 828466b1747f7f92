import { Badge, Card, SegmentedControl, Stack, Text } from '@mantine/core';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { DataTable, DateTime, Hint, notifyError, PageHeader, QueryBoundary, RowButton, useGet } from '../base/ui';
import { en } from './locales/en';

type Job = Schemas['ListedJob'];

const COLOURS: Record<Job['state'], string> = { queued: 'gray', running: 'blue', failed: 'red', done: 'teal' };
const STATES = Object.keys(COLOURS) as Job['state'][];

export function JobsPage(): ReactElement {
  const { t } = useTranslation('operations');
  const [state, setState] = useState<Job['state']>();
  const query = useGet(
    '/api/jobs',
    { query: { state } },
    { placeholderData: keepPreviousData, refetchInterval: ({ state: { error } }) => (error ? false : 3000) },
  );
  return (
    <>
      <PageHeader title={t('title')} breadcrumbs={[]} description={t('help')} />
      <QueryBoundary query={query}>
        {({ counts, jobs }) => (
          <Card>
            <Stack>
              <SegmentedControl
                aria-label={t('state')}
                style={{ alignSelf: 'flex-start' }}
                value={state ?? 'all'}
                onChange={(value) => setState(STATES.find((one) => one === value))}
                data={[
                  { value: 'all', label: t('all') },
                  ...STATES.map((value) => ({ value, label: `${t(`states.${value}`)} · ${counts[value]}` })),
                ]}
              />
              <JobTable jobs={jobs} onRetried={query.refetch} />
            </Stack>
          </Card>
        )}
      </QueryBoundary>
    </>
  );
}

function JobTable({ jobs, onRetried }: { jobs: Job[]; onRetried: () => Promise<unknown> }): ReactElement {
  const { t } = useTranslation('operations');
  const retry = useMutation({
    mutationFn: (job: string) => unwrap(api.POST('/api/jobs/{job}/retry', { params: { path: { job } } })),
    onError: notifyError,
    onSettled: () => onRetried(),
  });
  const describe = ({ name, detail }: Job): ReactElement => (
    <>
      <Text size="sm" fw={600}>
        {name in en.names ? t(`names.${name as keyof typeof en.names}`) : name}
      </Text>
      <Hint style={{ overflowWrap: 'anywhere' }}>{detail}</Hint>
    </>
  );
  const actions = ({ id, retriable }: Job): ReactNode =>
    retriable && (
      <RowButton variant="default" loading={retry.isPending && retry.variables === id} onClick={() => retry.mutate(id)}>
        {t('retry')}
      </RowButton>
    );

  return (
    <DataTable
      paged
      label={t('title')}
      rows={jobs}
      keyOf={({ id }) => id}
      empty={t('none')}
      actions={actions}
      columns={[
        { header: t('job'), maw: 460, cell: describe },
        { header: t('state'), cell: ({ state }) => <Badge color={COLOURS[state]}>{t(`states.${state}`)}</Badge> },
        { header: t('owner'), cell: ({ owner }) => owner ?? '–' },
        { header: t('created'), cell: ({ createdAt }) => <DateTime value={createdAt} /> },
        { header: t('attempts'), cell: ({ attempts }) => attempts },
      ]}
    />
  );
}
