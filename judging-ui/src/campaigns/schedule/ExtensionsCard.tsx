import { Group, NativeSelect, Paper } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import {
  ConfirmButton,
  DateTime,
  Form,
  Hint,
  notifySuccess,
  Section,
  UnlessArchived,
  useAction,
  useUnsaved,
} from '../../base/ui';
import { useTask } from '../scope';
import { usePeople } from '../people/queries';
import { type Schedule, useSchedule } from './queries';
import { ReasonField } from './ReasonField';
import { TimeField } from './TimeField';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/extensions';

export function ExtensionsCard(): ReactElement {
  const { t } = useTranslation('schedule');
  const { deadline } = useTask().task.timeline;
  const extensions = useSchedule().data?.extensions;
  return (
    <Section title={t('extensions.title')}>
      <Hint>{t(deadline ? 'extensions.help' : 'extensions.noDeadline')}</Hint>
      {extensions?.map((extension) => (
        <Granted key={extension.team ?? ''} {...extension} />
      ))}
      <UnlessArchived>{deadline && <ExtensionForm />}</UnlessArchived>
    </Section>
  );
}

function Granted({ team, deadline, reason }: Schedule['extensions'][number]): ReactElement {
  const { t } = useTranslation('schedule');
  const { campaign, path } = useTask();
  const whom = team ?? t('extensions.all');
  return (
    <Paper withBorder p="sm" fz="sm" style={{ overflowWrap: 'anywhere' }}>
      <Group justify="space-between">
        <strong>{whom}</strong>
        <ConfirmButton
          danger
          label={t('extensions.cancel')}
          title={t('extensions.cancelFor', { team: whom })}
          confirmLabel={t('extensions.cancelConfirm')}
          act={() => unwrap(api.DELETE(ROUTE, { params: { path, query: { team: team ?? undefined } } }))}
        >
          {t('extensions.cancelHelp')}
        </ConfirmButton>
      </Group>
      <DateTime value={deadline} timeZone={campaign.timezone} />
      <div>{reason}</div>
    </Paper>
  );
}

function ExtensionForm(): ReactElement {
  const { t } = useTranslation('schedule');
  const { path } = useTask();
  const teams = usePeople().data?.teams ?? [];
  const [team, setTeam] = useState('');
  const [deadline, setDeadline] = useState('');
  const [reason, setReason] = useState('');
  useUnsaved(deadline !== '' || reason !== '');
  const extend = useAction(
    (_: void, confirm) =>
      unwrap(api.POST(ROUTE, { params: { path }, body: { team: team || undefined, deadline, reason, confirm } })),
    () => {
      setDeadline('');
      setReason('');
      notifySuccess(t('extensions.extended'));
    },
  );
  return (
    <Form
      action={extend}
      label={t('extensions.extend')}
      button={{ variant: 'default' }}
      onSubmit={() => extend.mutate()}
    >
      <NativeSelect
        label={t('extensions.team')}
        data={[{ value: '', label: t('extensions.all') }, ...teams]}
        value={team}
        onChange={(event) => setTeam(event.currentTarget.value)}
      />
      <TimeField label={t('extensions.deadline')} required value={deadline} onChange={setDeadline} />
      <ReasonField value={reason} onChange={setReason} />
    </Form>
  );
}
