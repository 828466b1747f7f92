import { Badge, Group, NativeSelect, Stack, Table, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, organizes, useCampaign } from '../scope';
import { ScrollingTable } from '../ScrollingTable';
import { DateTime } from '../../base/shared/DateTime';
import { EmptyState } from '../../base/shared/EmptyState';
import { Pager } from '../../base/shared/Pager';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { useUrlFilters } from '../../base/shared/useUrlFilters';

type Filter = 'kind' | 'task' | 'person';

const KINDS = ['change', 'download', 'publication'] as const;
const COLORS = { change: 'gray', download: 'cyan', publication: 'teal' };

export function AuditTab(): ReactElement {
  const { t, i18n } = useTranslation('overview');
  const campaign = useCampaign();
  const url = useUrlFilters<Filter>();
  const filters = {
    kind: KINDS.find((kind) => kind === url.get('kind')),
    task: url.get('task') || undefined,
    person: url.get('person') || undefined,
    page: Math.max(1, parseInt(url.get('page')) || 1),
  };
  const query = useQuery({
    queryKey: [...campaignKey(campaign.id), 'audit-log', filters, i18n.language],
    queryFn: () =>
      unwrap(
        api.GET('/api/campaigns/{campaign}/audit-log', { params: { path: { campaign: campaign.id }, query: filters } }),
      ),
    placeholderData: keepPreviousData,
  });
  const filter = (name: Filter, options: { value: string; label: string }[]): ReactElement => (
    <NativeSelect
      aria-label={t(`audit.${name}`)}
      maw={260}
      data={[{ value: '', label: t(`audit.any.${name}`) }, ...options]}
      value={url.get(name)}
      onChange={(event) => url.set({ [name]: event.currentTarget.value, page: '' })}
    />
  );

  return (
    <Stack>
      <Group gap="sm">
        {filter(
          'kind',
          KINDS.map((value) => ({ value, label: t(`audit.kinds.${value}`) })),
        )}
        {filter(
          'task',
          campaign.tasks.filter(organizes).map(({ id, title }) => ({ value: id, label: title })),
        )}
        {filter('person', query.data?.people.map(({ id, name }) => ({ value: id, label: name })) ?? [])}
        <Text size="sm" c="dimmed" role="status">
          {query.data && t('audit.count', { count: query.data.total })}
        </Text>
      </Group>
      <QueryBoundary query={query}>
        {({ entries, pages }) => (
          <>
            {entries.length === 0 ? <EmptyState title={t('audit.none')} /> : <Entries entries={entries} />}
            <Pager page={filters.page} pages={pages} onChange={(page) => url.set({ page })} />
          </>
        )}
      </QueryBoundary>
    </Stack>
  );
}

function Entries({ entries }: Pick<Schemas['AuditPage'], 'entries'>): ReactElement {
  const { t } = useTranslation('overview');
  const { tasks } = useCampaign();
  return (
    <ScrollingTable label={t('audit.tab')}>
      <Table.Thead>
        <Table.Tr>
          {(['when', 'person', 'kind', 'task', 'what'] as const).map((column) => (
            <Table.Th key={column}>{t(`audit.${column}`)}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {entries.map(({ at, person, kind, task, what }, index) => (
          <Table.Tr key={index}>
            <Table.Td style={{ whiteSpace: 'nowrap' }}>
              <DateTime value={at} seconds />
            </Table.Td>
            <Table.Td>{person.name}</Table.Td>
            <Table.Td>
              <Badge color={COLORS[kind]} miw="max-content">
                {t(`audit.kinds.${kind}`)}
              </Badge>
            </Table.Td>
            <Table.Td>{tasks.find(({ id }) => id === task)?.title}</Table.Td>
            <Table.Td w="45%" style={{ overflowWrap: 'anywhere' }}>
              {what}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </ScrollingTable>
  );
}
