import { Badge, Group, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import {
  DataTable,
  DateTime,
  EmptyState,
  Hint,
  Pager,
  QueryBoundary,
  UrlFilter,
  useGet,
  useUrlFilters,
} from '../../base/ui';
import { organizes, useCampaign } from '../scope';

type Filter = 'kind' | 'task' | 'person';

const KINDS = ['change', 'download', 'publication'] as const;
const COLORS = { change: 'gray', download: 'cyan', publication: 'teal' };

export function AuditTab(): ReactElement {
  const { t } = useTranslation('overview');
  const campaign = useCampaign();
  const url = useUrlFilters<Filter>();
  const filters = {
    kind: KINDS.find((kind) => kind === url.get('kind')),
    task: url.get('task') || undefined,
    person: url.get('person') || undefined,
    page: Math.max(1, parseInt(url.get('page')) || 1),
  };
  const params = { path: { campaign: campaign.id }, query: filters };
  const query = useGet('/api/campaigns/{campaign}/audit-log', params, { placeholderData: keepPreviousData });

  const kinds = KINDS.map((value) => ({ value, label: t(`audit.kinds.${value}`) }));
  const tasks = campaign.tasks.filter(organizes).map(({ id, title }) => ({ value: id, label: title }));
  const people = query.data?.people.map(({ id, name }) => ({ value: id, label: name })) ?? [];

  return (
    <Stack>
      <Group gap="sm">
        <UrlFilter name="kind" label={t('audit.kind')} any={t('audit.any.kind')} options={kinds} />
        <UrlFilter name="task" label={t('audit.task')} any={t('audit.any.task')} options={tasks} />
        <UrlFilter name="person" label={t('audit.person')} any={t('audit.any.person')} options={people} />
        <Hint role="status">{query.data && t('audit.count', { count: query.data.total })}</Hint>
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
    <DataTable
      label={t('audit.tab')}
      rows={entries}
      columns={[
        { header: t('audit.when'), style: { whiteSpace: 'nowrap' }, cell: ({ at }) => <DateTime value={at} seconds /> },
        { header: t('audit.person'), cell: ({ person }) => person.name },
        {
          header: t('audit.kind'),
          cell: ({ kind }) => <Badge color={COLORS[kind]}>{t(`audit.kinds.${kind}`)}</Badge>,
        },
        { header: t('audit.task'), cell: ({ task }) => tasks.find(({ id }) => id === task)?.title },
        { header: t('audit.what'), w: '45%', style: { overflowWrap: 'anywhere' }, cell: ({ what }) => what },
      ]}
    />
  );
}
