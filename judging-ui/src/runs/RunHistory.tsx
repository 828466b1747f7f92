import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ConfirmButton, DataTable, DateTime, Hint, PageLink, Section } from '../base/ui';
import { DownloadButton } from '../campaigns/DownloadButton';
import { organizes, useTask } from '../campaigns/scope';
import { type Run, takesUploads } from './queries';
import { StandingButton } from './StandingButton';
import { Reasons, StatusBadge } from './StatusBadge';

const COUNTS = ['responses', 'errors', 'warnings'] as const;

export function RunHistory({ runs, shown: opened }: { runs: Run[]; shown?: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { task } = useTask();
  const title = t(organizes(task) ? 'history.all' : 'history.mine');
  const linkTo = (run: Run): ReactElement => (
    <PageLink to={`?run=${run.id}`} preventScrollReset inherit>
      {run.name}
    </PageLink>
  );
  const statusOf = (run: Run): ReactElement => (
    <>
      <StatusBadge run={run} />
      <Reasons run={run} />
    </>
  );
  const countsOf = (run: Run): string =>
    COUNTS.flatMap((what) => (run[what] > 0 ? t(`history.${what}`, { count: run[what] }) : [])).join(', ');

  return (
    <Section title={title}>
      <Hint>{t(runs.length === 0 ? 'history.none' : 'history.help')}</Hint>
      <DataTable
        paged
        label={title}
        rows={runs}
        keyOf={({ id }) => id}
        current={opened}
        actions={(run) => <RunActions run={run} />}
        columns={[
          { header: t('history.run'), isRowHeader: true, cell: linkTo },
          organizes(task) && { header: t('team'), cell: ({ team }) => team },
          { header: t('history.status'), cell: statusOf },
          { header: t('received'), cell: ({ receivedAt }) => <DateTime value={receivedAt} /> },
          { header: t('history.check'), cell: countsOf },
        ]}
      />
    </Section>
  );
}

function RunActions({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { task } = useTask();
  return (
    <Group gap={4} wrap="nowrap" miw="max-content">
      {run.status === 'accepted' && run.standing !== 'baseline' && (takesUploads(task) || run.standing === 'later') && (
        <WithdrawButton run={run} />
      )}
      {run.status === 'accepted' &&
        organizes(task) &&
        run.standing !== 'later' &&
        (run.standing === 'baseline' ? <WithdrawButton run={run} /> : <StandingButton run={run} />)}
      <DownloadButton
        route={`runs/${run.id}/file`}
        variant="subtle"
        size="compact-sm"
        leftSection={null}
        aria-label={t('history.downloadNamed', { name: run.name })}
      >
        {t('history.download')}
      </DownloadButton>
    </Group>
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
