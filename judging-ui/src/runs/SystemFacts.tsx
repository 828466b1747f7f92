import { Button, Group, Stack, Title } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { Fact, Facts } from '../campaigns/Facts';
import { useTask } from '../campaigns/scope';
import { FormButtons } from '../questions/FormButtons';
import { ConflictAlert } from '../base/shared/ConflictAlert';
import { Dialog } from '../base/shared/Dialog';
import type { FieldName } from '../base/shared/FieldValue';
import { useEdit } from '../base/shared/use-edit';
import { type Run, useRuns } from './queries';
import { type System, SystemFields, systemOf } from './SystemFields';

export function SystemFacts({ run }: { run: Run }): ReactElement {
  const { t } = useTranslation('runs');
  const { campaign, task } = useTask();
  const [editing, setEditing] = useState(false);
  const editable =
    run.team === campaign.team &&
    run.status === 'accepted' &&
    (task.timeline.phase === 'open' || run.standing === 'later');
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={3}>{t('system.title')}</Title>
        {editable && (
          <Button variant="default" size="xs" onClick={() => setEditing(true)}>
            {t('system.edit')}
          </Button>
        )}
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
  const { t } = useTranslation('runs');
  const params = { path: { ...useTask().path, run: run.id } };
  const { refetch } = useRuns();
  const { form, ...saving } = useEdit({
    stored: systemOf(run),
    formOf: (stored) => stored,
    fieldsOf: (values) => values,
    send: (body) => unwrap(api.PATCH('/api/campaigns/{campaign}/tasks/{task}/runs/{run}', { params, body })),
    refresh: refetch,
    onSaved: onClose,
  });
  const nameField = ([field]: string[]): FieldName => ({
    label: t(`system.${field as keyof System}`),
    show: field === 'method' ? (method) => t(`system.${method as NonNullable<System['method']>}`) : undefined,
  });
  return (
    <Dialog opened title={t('system.edit')} unsaved={saving.unsaved} onClose={onClose}>
      <form onSubmit={saving.submit}>
        <Stack>
          <SystemFields value={form.values} onChange={form.setValues} />
          <ConflictAlert saving={saving} nameField={nameField} />
          <FormButtons label={t('system.save')} mutation={saving} onCancel={onClose} />
        </Stack>
      </form>
    </Dialog>
  );
}
