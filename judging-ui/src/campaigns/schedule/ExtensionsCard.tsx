import { Button, Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { useTask } from '../scope';
import { Section } from '../Section';
import { usePeople } from '../people/queries';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { ConsentDialog, needsConsent } from '../../base/shared/ConsentDialog';
import { DateTime } from '../../base/shared/DateTime';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { notifySuccess } from '../../base/shared/notify';
import { useUnsaved } from '../../base/shared/unsaved';
import { type Schedule, useRefresh, useSchedule } from './queries';
import { ReasonField } from './ReasonField';
import { TimeField } from './TimeField';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/extensions';

export function ExtensionsCard(): ReactElement {
  const { t } = useTranslation('schedule');
  const { deadline } = useTask().task.timeline;
  const extensions = useSchedule().data?.extensions;
  return (
    <Section title={t('extensions.title')}>
      <Text size="sm" c="dimmed">
        {t(deadline ? 'extensions.help' : 'extensions.noDeadline')}
      </Text>
      {extensions?.map((extension) => (
        <Granted key={extension.team ?? ''} {...extension} />
      ))}
      {deadline && <ExtensionForm />}
    </Section>
  );
}

function Granted({ team, deadline, reason }: Schedule['extensions'][number]): ReactElement {
  const { t } = useTranslation('schedule');
  const { campaign, path } = useTask();
  const [confirming, setConfirming] = useState(false);
  const cancel = useMutation({
    mutationFn: () => unwrap(api.DELETE(ROUTE, { params: { path, query: { team: team ?? undefined } } })),
    onSuccess: useRefresh(),
  });
  const whom = team ?? t('extensions.all');
  const title = t('extensions.cancelFor', { team: whom });
  return (
    <Paper withBorder p="sm" fz="sm" style={{ overflowWrap: 'anywhere' }}>
      <Group justify="space-between">
        <strong>{whom}</strong>
        <Button variant="subtle" color="red" size="compact-sm" aria-label={title} onClick={() => setConfirming(true)}>
          {t('extensions.cancel')}
        </Button>
      </Group>
      <DateTime value={deadline} timeZone={campaign.timezone} />
      <div>{reason}</div>
      <ConfirmDialog
        opened={confirming}
        title={title}
        confirmLabel={t('extensions.cancelConfirm')}
        danger
        loading={cancel.isPending}
        error={cancel.error}
        onConfirm={() => cancel.mutate()}
        onClose={() => setConfirming(false)}
      >
        {t('extensions.cancelHelp')}
      </ConfirmDialog>
    </Paper>
  );
}

function ExtensionForm(): ReactElement {
  const { t } = useTranslation('schedule');
  const { path } = useTask();
  const refresh = useRefresh();
  const teams = usePeople().data?.teams ?? [];
  const [team, setTeam] = useState('');
  const [deadline, setDeadline] = useState('');
  const [reason, setReason] = useState('');
  useUnsaved(deadline !== '' || reason !== '');
  const extend = useMutation({
    mutationFn: (confirm: boolean) =>
      unwrap(api.POST(ROUTE, { params: { path }, body: { team: team || undefined, deadline, reason, confirm } })),
    async onSuccess() {
      await refresh();
      setDeadline('');
      setReason('');
      notifySuccess(t('extensions.extended'));
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        extend.mutate(false);
      }}
    >
      <Stack>
        <NativeSelect
          label={t('extensions.team')}
          data={[{ value: '', label: t('extensions.all') }, ...teams]}
          value={team}
          onChange={(event) => setTeam(event.currentTarget.value)}
        />
        <TimeField label={t('extensions.deadline')} required value={deadline} onChange={setDeadline} />
        <ReasonField value={reason} onChange={setReason} />
        {!needsConsent(extend.error) && <ErrorAlert error={extend.error} />}
        <Group>
          <Button type="submit" variant="default" loading={extend.isPending}>
            {t('extensions.extend')}
          </Button>
        </Group>
      </Stack>
      <ConsentDialog error={extend.error} onConfirm={() => extend.mutate(true)} onClose={extend.reset} />
    </form>
  );
}
