import { Button, Group, Table, VisuallyHidden } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, downloadUrl, unwrap } from '../base/api/client';
import { ConfirmButton, DateTime, Hint, PageLink, ScrollingTable, Section, usePages } from '../base/ui';
import { taskApiPath } from '../campaigns/paths';
import { organizes, useTask } from '../campaigns/scope';
import { type Run, takesUploads } from './queries';
import { StandingButton } from './StandingButton';
import { Reasons, StatusBadge } from './StatusBadge';

export function RunHistory({ runs, shown: opened }: { runs: Run[]; shown?: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { task } = useTask();
  const { shown, pager } = usePages(runs);
  const title = t(organizes(task) ? 'history.all' : 'history.mine');
  return (
    <Section title={title}>
      <Hint>{t(runs.length === 0 ? 'history.none' : 'history.help')}</Hint>
      {runs.length > 0 && (
        <ScrollingTable label={title}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t('history.run')}</Table.Th>
              {organizes(task) && <Table.Th>{t('team')}</Table.Th>}
              <Table.Th>{t('history.status')}</Table.Th>
              <Table.Th>{t('received')}</Table.Th>
              <Table.Th>{t('history.check')}</Table.Th>
              <Table.Th>
                <VisuallyHidden>{t('history.actions')}</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((run) => (
              <RunRow key={run.id} run={run} opened={run === opened} />
            ))}
          </Table.Tbody>
        </ScrollingTable>
      )}
      {pager}
    </Section>
  );
}

function RunRow({ run, opened }: { run: Run; opened: boolean }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task } = useTask();
  const counts = (['responses', 'errors', 'warnings'] as const).filter((what) => run[what] > 0);
  return (
    <Table.Tr bg={opened ? 'var(--mantine-color-default-hover)' : undefined}>
      <Table.Th scope="row">
        <PageLink to={`?run=${run.id}`} preventScrollReset inherit>
          {run.name}
        </PageLink>
      </Table.Th>
      {organizes(task) && <Table.Td>{run.team}</Table.Td>}
      <Table.Td>
        <StatusBadge run={run} />
        <Reasons run={run} />
      </Table.Td>
      <Table.Td>
        <DateTime value={run.receivedAt} />
      </Table.Td>
      <Table.Td>{counts.map((what) => t(`history.${what}`, { count: run[what] })).join(', ')}</Table.Td>
      <Table.Td>
        <Group gap={4} justify="flex-end" wrap="nowrap" miw="max-content">
          {run.status === 'accepted' &&
            run.standing !== 'baseline' &&
            (takesUploads(task) || run.standing === 'later') && <WithdrawButton run={run} />}
          {run.status === 'accepted' &&
            organizes(task) &&
            run.standing !== 'later' &&
            (run.standing === 'baseline' ? <WithdrawButton run={run} /> : <StandingButton run={run} />)}
          <Button
            component="a"
            href={downloadUrl(`${taskApiPath(campaign.id, task.id)}/runs/${run.id}/file`)}
            download
            variant="subtle"
            size="compact-sm"
            aria-label={t('history.downloadNamed', { name: run.name })}
          >
            {t('history.download')}
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function WithdrawButton({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const path = { ...useTask().path, run: run.id };
  const withdraw = (): Promise<unknown> =>
    unwrap(api.DELETE('/api/campaigns/{campaign}/tasks/{task}/runs/{run}', { params: { path } }));
  return (
    <ConfirmButton danger label={t('withdraw.button')} title={t('withdraw.named', { name: run.name })} act={withdraw}>
      {t(run.standing === 'baseline' ? 'withdraw.baseline' : 'withdraw.help')}
    </ConfirmButton>
  );
}
