import { Button, Card, Group, Progress, SimpleGrid, Stack, Table, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../api/client';
import { useLocale } from '../i18n/language';
import { ErrorAlert } from '../shared/ErrorAlert';
import { notifySuccess } from '../shared/notify';
import { QueryBoundary } from '../shared/QueryBoundary';
import type { TaskPath } from '../judging/desks';

type JudgingProgress = Schemas['JudgingProgress'];
type Judge = JudgingProgress['judges'][number];

const JUDGING = '/api/campaigns/{campaign}/tasks/{task}/judging';
const REFRESH_MS = 15_000;
const STATES = [
  ['settled', 'teal'],
  ['disputed', 'orange'],
  ['awaiting', 'gray'],
] as const;

/** For organizers: how far the judging is, who holds what, and how well the judges agree. */
export function JudgingProgressCard({ campaign, task }: TaskPath): ReactElement {
  const { t } = useTranslation('judging');
  const path = { campaign, task };
  const query = useQuery({
    queryKey: ['judging', 'progress', path],
    queryFn: () => unwrap(api.GET(`${JUDGING}/progress`, { params: { path } })),
    refetchInterval: REFRESH_MS,
  });
  const release = useMutation({
    mutationFn: ({ id }: Judge) =>
      unwrap(api.DELETE(`${JUDGING}/judges/{judge}/leases`, { params: { path: { ...path, judge: id } } })),
    async onSuccess(_, { name }) {
      notifySuccess(t('card.released', { name }));
      await query.refetch();
    },
  });

  return (
    <Card component="section" aria-label={t('card.title')}>
      <Title order={2} mb="sm">
        {t('card.title')}
      </Title>
      <QueryBoundary query={query}>
        {(progress) =>
          progress.items === 0 ? (
            <Text c="dimmed">{t('card.empty')}</Text>
          ) : (
            <Stack>
              <Counts progress={progress} />
              <Judges judges={progress.judges} busy={release.isPending} onRelease={release.mutate} />
              <ErrorAlert error={release.error} />
              <Agreement rows={progress.agreement} />
            </Stack>
          )
        }
      </QueryBoundary>
    </Card>
  );
}

function Counts({ progress }: { progress: JudgingProgress }): ReactElement {
  const { t } = useTranslation('judging');
  const locale = useLocale();
  return (
    <>
      <Progress.Root size="lg" aria-hidden>
        {STATES.slice(0, 2).map(([state, color]) => (
          <Progress.Section key={state} color={color} value={(100 * progress[state]) / progress.items} />
        ))}
      </Progress.Root>
      <SimpleGrid cols={3} component="dl" m={0}>
        {STATES.map(([state, color]) => (
          <div key={state}>
            <Text component="dt" size="sm" c="dimmed">
              {t(`card.${state}`)}
            </Text>
            <Text component="dd" fz="xl" fw={700} c={state === 'awaiting' ? undefined : color}>
              {progress[state].toLocaleString(locale)}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </>
  );
}

interface JudgesProps {
  judges: Judge[];
  busy: boolean;
  onRelease: (judge: Judge) => void;
}

function Judges({ judges, busy, onRelease }: JudgesProps): ReactElement {
  const { t } = useTranslation('judging');
  const locale = useLocale();
  if (judges.length === 0) return <Text c="dimmed">{t('card.noJudge')}</Text>;
  return (
    <Table>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('card.judge')}</Table.Th>
          <Table.Th ta="right">{t('card.labels')}</Table.Th>
          <Table.Th ta="right">{t('card.held')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {judges.map((judge) => (
          <Table.Tr key={judge.id}>
            <Table.Td>{judge.name}</Table.Td>
            <Table.Td ta="right">{judge.labels.toLocaleString(locale)}</Table.Td>
            <Table.Td>
              <Group justify="flex-end" gap="sm">
                {judge.held > 0 && (
                  <Button
                    variant="default"
                    size="compact-sm"
                    disabled={busy}
                    aria-label={t('card.releaseOf', { name: judge.name })}
                    onClick={() => onRelease(judge)}
                  >
                    {t('card.release')}
                  </Button>
                )}
                {judge.held.toLocaleString(locale)}
              </Group>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Agreement({ rows }: { rows: JudgingProgress['agreement'] }): ReactElement {
  const { t } = useTranslation('judging');
  const locale = useLocale();
  const shown = rows.filter(({ measure, items }) => ['cohen_kappa', 'raw_agreement'].includes(measure) && items > 0);
  if (shown.length === 0) return <Text c="dimmed">{t('card.noAgreement')}</Text>;
  const kappa = new Intl.NumberFormat(locale, { minimumFractionDigits: 3 });
  const share = new Intl.NumberFormat(locale, { style: 'percent', minimumFractionDigits: 1 });
  return (
    <Table>
      <Table.Caption ta="left">{t('card.agreementNote')}</Table.Caption>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('card.agreement')}</Table.Th>
          <Table.Th>{t('card.unit')}</Table.Th>
          <Table.Th ta="right">{t('card.value')}</Table.Th>
          <Table.Th ta="right">{t('items')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {shown.map(({ unit, measure, value, items, judges }, index) => (
          <Table.Tr key={index}>
            <Table.Td>
              {t(measure === 'cohen_kappa' ? 'card.kappa' : 'card.raw')}
              {judges && ` (${judges.join(', ')})`}
            </Table.Td>
            <Table.Td>{t(`units.${unit}`)}</Table.Td>
            <Table.Td ta="right">
              {value === null ? t('card.undefined') : (measure === 'cohen_kappa' ? kappa : share).format(value)}
            </Table.Td>
            <Table.Td ta="right">{items.toLocaleString(locale)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
