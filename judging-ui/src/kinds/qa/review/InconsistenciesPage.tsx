import { Alert, Badge, Button, Group, Stack, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState, ErrorAlert, QueryBoundary, ScrollingTable, useGet, usePages } from '../../../base/ui';
import type { Schemas } from '../../../base/api/client';
import { useTask } from '../../../campaigns/scope';
import { ShortcutButton } from '../../../judging/adjudication/ShortcutButton';
import { ADJUDICATION, STEADY, useCheck } from '../../../judging/adjudication/queries';
import { Review } from './Review';

type Inconsistency = Schemas['Inconsistency'];

export function InconsistenciesPage(): ReactElement {
  const { t } = useTranslation('review');
  const { path } = useTask();
  const query = useGet(`${ADJUDICATION}/inconsistencies`, { path }, STEADY);
  return (
    <QueryBoundary query={query}>
      {(all) =>
        all.length === 0 ? (
          <EmptyState title={t('inconsistencies.none')} description={t('inconsistencies.sought')} />
        ) : (
          <Inconsistencies all={all} stale={query.isFetching} reload={() => query.refetch()} />
        )
      }
    </QueryBoundary>
  );
}

interface Props {
  all: Inconsistency[];
  stale: boolean;
  reload: () => Promise<unknown>;
}

function Inconsistencies({ all, stale, reload }: Props): ReactElement {
  const { t } = useTranslation(['review', 'adjudication']);
  const [chosen, setChosen] = useState<Inconsistency>();
  const check = useCheck();
  const { shown, pager } = usePages(all);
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
      { onSuccess: () => void reload().then(() => setChosen(one.checked ? one : next)) },
    );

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
              void reload();
            }}
          >
            <ShortcutButton
              shortcut="V"
              variant="filled"
              disabled={stale || check.isPending}
              onPress={() => toggle(current)}
            >
              {t(current.checked ? 'inconsistencies.uncheck' : 'inconsistencies.check')}
            </ShortcutButton>
            <ShortcutButton onlyReads shortcut="N" disabled={!next} onPress={() => setChosen(next)}>
              {t('adjudication:next')}
            </ShortcutButton>
          </Review>
          <ErrorAlert error={check.error} />
        </>
      )}
      <Text fw={600} role="status">
        {t('inconsistencies.left', { open: open.length, total: all.length })}
      </Text>
      <ScrollingTable label={t('inconsistencies.title')}>
        <Table.Tbody>
          {shown.map((one) => (
            <Table.Tr key={one.check} aria-current={one === current} fw={one === current ? 700 : undefined}>
              <Table.Td>
                {one.question.id} · {one.text}
              </Table.Td>
              <Table.Td>{t(`inconsistencies.kinds.${one.kind}`)}</Table.Td>
              <Table.Td>
                <Group justify="end" gap="xs" wrap="nowrap">
                  {one.checked && <Badge flex="none">{t('inconsistencies.checked')}</Badge>}
                  <Button
                    variant="default"
                    size="compact-sm"
                    onClick={() => {
                      setChosen(one);
                      window.scrollTo(0, 0);
                    }}
                  >
                    {t('open')}
                  </Button>
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {pager}
    </Stack>
  );
}
