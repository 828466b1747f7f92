import { Alert, Badge, Button, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, EmptyState, ErrorAlert, QueryBoundary, useGet } from '../../../base/ui';
import type { Schemas } from '../../../base/api/client';
import { useTask } from '../../../campaigns/scope';
import { ShortcutButton } from '../../../judging/adjudication/ShortcutButton';
import { ADJUDICATION, STEADY, useCheck } from '../../../judging/adjudication/queries';
import { Review } from './Review';

type Inconsistency = Schemas['Inconsistency'];

export function InconsistenciesPage(): ReactElement {
  const query = useGet(`${ADJUDICATION}/inconsistencies`, { path: useTask().path }, STEADY);
  return <QueryBoundary query={query}>{(all) => <Inconsistencies all={all} query={query} />}</QueryBoundary>;
}

function Inconsistencies({ all, query }: { all: Inconsistency[]; query: UseQueryResult }): ReactElement {
  const { t } = useTranslation(['qa', 'adjudication']);
  const [chosen, setChosen] = useState<Inconsistency>();
  const check = useCheck();
  if (all.length === 0)
    return <EmptyState title={t('inconsistencies.none')} description={t('inconsistencies.sought')} />;

  const open = all.filter(({ checked }) => !checked);
  // An overruling renames an inconsistency that it does not end: it is then known by the items that it keeps.
  const current =
    all.find((one) => one.check === chosen?.check) ??
    all.find(({ kind, items }) => kind === chosen?.kind && items.some((id) => chosen.items.includes(id))) ??
    open[0];
  const next =
    current && [...all.slice(all.indexOf(current) + 1), ...all].find((one) => !one.checked && one !== current);
  const toggle = (one: Inconsistency): void =>
    check.mutate(
      { check: one.check, checked: !one.checked },
      { onSuccess: () => void query.refetch().then(() => setChosen(one.checked ? one : next)) },
    );
  const show = (one: Inconsistency): void => {
    setChosen(one);
    window.scrollTo(0, 0);
  };

  return (
    <Stack>
      {current && (
        <>
          <Alert color="orange" py={6}>
            <b>{t(`inconsistencies.kinds.${current.kind}`)}.</b> {t(`inconsistencies.hints.${current.kind}`)}
          </Alert>
          <Review
            key={current.check}
            question={current.question.id}
            only={current.items}
            onDecided={() => {
              setChosen(current);
              void query.refetch();
            }}
          >
            <ShortcutButton
              shortcut="V"
              variant="filled"
              disabled={query.isFetching || check.isPending}
              onClick={() => toggle(current)}
            >
              {t(current.checked ? 'inconsistencies.uncheck' : 'inconsistencies.check')}
            </ShortcutButton>
            <ShortcutButton onlyReads shortcut="N" disabled={!next} onClick={() => setChosen(next)}>
              {t('adjudication:next')}
            </ShortcutButton>
          </Review>
          <ErrorAlert error={check.error} />
        </>
      )}
      <Text fw={600} role="status">
        {t('inconsistencies.left', { open: open.length, total: all.length })}
      </Text>
      <DataTable
        paged
        label={t('inconsistencies.title')}
        rows={all}
        current={current}
        columns={[
          { header: t('adjudication:search.question'), cell: ({ question, text }) => `${question.id} · ${text}` },
          { header: t('inconsistencies.kind'), cell: ({ kind }) => t(`inconsistencies.kinds.${kind}`) },
        ]}
        actions={(one) => (
          <>
            {one.checked && <Badge>{t('inconsistencies.checked')}</Badge>}
            <Button variant="default" size="compact-sm" aria-current={one === current} onClick={() => show(one)}>
              {t('inconsistencies.open')}
            </Button>
          </>
        )}
      />
    </Stack>
  );
}
