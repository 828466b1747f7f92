import { Badge, Button, Card, SegmentedControl, Stack, Table, Text } from '@mantine/core';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { usePages } from '../campaigns/usePages';
import { ActionsCell, RowTable } from '../campaigns/people/RowTable';
import { DateTime } from '../base/shared/DateTime';
import { notifyError } from '../base/shared/notify';
import { PageHeader } from '../base/shared/PageHeader';
import { QueryBoundary } from '../base/shared/QueryBoundary';
import { en } from './locales/en';

type Job = Schemas['ListedJob'];

const COLOURS: Record<Job['state'], string> = { queued: 'gray', running: 'blue', failed: 'red', done: 'teal' };
const STATES = Object.keys(COLOURS) as Job['state'][];

export function JobsPage(): ReactElement {
  const { t } = useTranslation(['operations', 'accounts']);
  const [state, setState] = useState<Job['state']>();
  const query = useQuery({
    queryKey: ['jobs', state],
    queryFn: () => unwrap(api.GET('/api/jobs', { params: { query: { state } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { error } }) => (error ? false : 3000),
  });
  return (
    <>
      <PageHeader
        title={t('title')}
        breadcrumbs={[{ label: t('accounts:account.home'), to: '/' }]}
        description={t('help')}
      />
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
  const { shown, pager } = usePages(jobs);
  const retry = useMutation({
    mutationFn: (job: string) => unwrap(api.POST('/api/jobs/{job}/retry', { params: { path: { job } } })),
    onError: notifyError,
    onSettled: () => onRetried(),
  });
  if (jobs.length === 0) return <Text c="dimmed">{t('none')}</Text>;
  return (
    <>
      <RowTable label={t('title')} columns={[t('job'), t('state'), t('owner'), t('created'), t('attempts')]}>
        {shown.map(({ id, name, state, owner, createdAt, attempts, detail, retriable }) => (
          <Table.Tr key={id}>
            <Table.Td maw={460}>
              <Text size="sm" fw={600}>
                {name in en.names ? t(`names.${name as keyof typeof en.names}`) : name}
              </Text>
              <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                {detail}
              </Text>
            </Table.Td>
            <Table.Td>
              <Badge color={COLOURS[state]}>{t(`states.${state}`)}</Badge>
            </Table.Td>
            <Table.Td>{owner ?? '–'}</Table.Td>
            <Table.Td>
              <DateTime value={createdAt} />
            </Table.Td>
            <Table.Td>{attempts}</Table.Td>
            <ActionsCell>
              {retriable && (
                <Button
                  variant="default"
                  size="compact-sm"
                  loading={retry.isPending && retry.variables === id}
                  onClick={() => retry.mutate(id)}
                >
                  {t('retry')}
                </Button>
              )}
            </ActionsCell>
          </Table.Tr>
        ))}
      </RowTable>
      {pager}
    </>
  );
}
