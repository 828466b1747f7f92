import { Group, Stack, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ConflictAlert, Fact, Facts, type FieldName, FormDialog, RowButton, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { type Run, RUNS } from './queries';
import { type System, SystemFields, systemOf } from './SystemFields';

export function SystemFacts({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task } = useTask();
  const [editing, setEditing] = useState(false);
  const isOpen = task.timeline.phase === 'open' || run.standing === 'later';
  const editable = isOpen && run.team === campaign.team && run.status === 'accepted';
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={3}>{t('system.title')}</Title>
        {editable && <RowButton onClick={() => setEditing(true)}>{t('system.edit')}</RowButton>}
      </Group>
      <Facts>
        <Fact name={t('system.method')}>{t(`system.${run.method ?? 'unsaid'}`)}</Fact>
        {(['description', 'resources'] as const).map((field) => (
          <Fact key={field} name={t(`system.${field}`)}>
            <span style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{run[field] || t('system.unsaid')}</span>
          </Fact>
        ))}
        <Fact name={t('system.sharing')}>
          {t(run.shareable || run.imported ? 'system.shareable' : 'system.private')}
        </Fact>
      </Facts>
      {editing && <SystemDialog run={run} onClose={() => setEditing(false)} />}
    </Stack>
  );
}

function SystemDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactElement {
  const { t } = useTranslation(['runs', 'setup']);
  const params = { path: { ...useTask().path, run: run.id } };
  const { form, ...saving } = useEdit({
    stored: systemOf(run),
    send: (body) => unwrap(api.PATCH(`${RUNS}/{run}`, { params, body })),
    onSaved: onClose,
  });
  const nameField = ([field]: string[]): FieldName => ({
    label: t(`system.${field as keyof System}`),
    show: field === 'method' ? (method) => t(`system.${method as NonNullable<System['method']>}`) : undefined,
  });
  return (
    <FormDialog
      title={t('system.edit')}
      action={saving}
      label={t('setup:save')}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <SystemFields value={form.values} onChange={form.setValues} />
      <ConflictAlert saving={saving} nameField={nameField} />
    </FormDialog>
  );
}
