import { Switch, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../../base/api/client';
import { DataTable, ErrorAlert, Hint, PageLink, Section, type TableColumn, useGet } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import { NUGGETS, nuggetsPage } from './queries';

type Finding = Schemas['NuggetFindings']['nuggets'][number];

const COUNTS = ['full', 'partial', 'pending'] as const;

export function FindingsCard(): ReactElement | null {
  const { t } = useTranslation('nuggets');
  const { path, campaign } = useTask();
  const [showsAll, setShowsAll] = useState(false);
  const { data, error } = useGet(`${NUGGETS}/findings`, { path });
  if (error) return <ErrorAlert error={error} />;
  if (!data || data.runs === 0 || data.nuggets.length === 0) return null;

  const { nuggets, runs } = data;
  const unfound = nuggets.filter(({ full, pending }) => full + pending === 0);
  const undecided = nuggets.filter(({ full, pending }) => full === 0 && pending > 0).length;
  const rarestFirst = nuggets.toSorted((a, b) => a.full - b.full || a.partial - b.partial || a.pending - b.pending);
  const columns: TableColumn<Finding>[] = [
    {
      header: t('question'),
      cell: ({ question }) => (
        <PageLink to={nuggetsPage(path, question)} inherit>
          {question}
        </PageLink>
      ),
    },
    { header: t('findings.nugget'), lang: campaign.language, cell: ({ text }) => text },
    { header: t('findings.importance'), cell: ({ importance }) => t(importance) },
    ...COUNTS.map((name): TableColumn<Finding> => ({
      header: t(`findings.${name}`),
      ta: 'right',
      cell: (finding) => finding[name],
    })),
  ];
  const choice = <Switch label={t('findings.all')} checked={showsAll} onChange={() => setShowsAll(!showsAll)} />;

  return (
    <Section title={t('findings.title')} aside={choice}>
      <Text>
        {t('findings.summary', { unfound: unfound.length, total: nuggets.length })}{' '}
        {undecided > 0 && t('findings.undecided', { count: undecided })}
      </Text>
      <DataTable
        key={String(showsAll)}
        paged
        label={t('findings.table')}
        rows={showsAll ? rarestFirst : unfound}
        columns={columns}
      />
      <Hint>{t('findings.help', { runs })}</Hint>
    </Section>
  );
}
