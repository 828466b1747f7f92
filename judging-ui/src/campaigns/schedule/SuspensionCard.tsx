import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { useTask } from '../scope';
import { Section } from '../Section';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { ConflictAlert } from '../../base/shared/ConflictAlert';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import type { FieldName } from '../../base/shared/FieldValue';
import { useEdit } from '../../base/shared/use-edit';
import { useRefresh } from './queries';
import { ReasonField } from './ReasonField';
import { TimeField, wallClockOf } from './TimeField';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/suspension';

export function SuspensionCard(): ReactElement {
  const { t } = useTranslation('schedule');
  return (
    <Section title={t('suspension.title')}>
      <Text size="sm" c="dimmed">
        {t('suspension.help')}
      </Text>
      <SuspensionForm />
    </Section>
  );
}

function SuspensionForm(): ReactElement {
  const { t } = useTranslation('schedule');
  const { campaign, task, path } = useTask();
  const { suspension } = task.timeline;
  const refresh = useRefresh();
  const [confirming, setConfirming] = useState(false);
  const { form, ...saving } = useEdit({
    stored: { reason: suspension?.reason ?? null, until: suspension?.until ?? null },
    formOf: ({ reason, until }) => ({ reason: reason ?? '', until }),
    fieldsOf: (values) => values,
    send: (body) => unwrap(api.PUT(ROUTE, { params: { path }, body })),
    refresh,
  });
  const resume = useMutation({
    mutationFn: () => unwrap(api.DELETE(ROUTE, { params: { path } })),
    onSuccess: () => refresh().then(() => setConfirming(false)),
  });
  const nameField = ([field]: string[]): FieldName =>
    field === 'until'
      ? { label: t('suspension.until'), show: (time) => wallClockOf(String(time), campaign.timezone) }
      : { label: t('reason') };
  return (
    <form onSubmit={saving.submit}>
      <Stack>
        <ReasonField value={form.values.reason} onChange={(reason) => form.setFieldValue('reason', reason)} />
        <TimeField
          label={t('suspension.until')}
          value={form.values.until ?? ''}
          onChange={(until) => form.setFieldValue('until', until || null)}
        />
        <ConflictAlert saving={saving} nameField={nameField} />
        <ErrorAlert error={saving.error} />
        <Group>
          {suspension && <Button onClick={() => setConfirming(true)}>{t('suspension.resume')}</Button>}
          <Button type="submit" variant="default" loading={saving.isPending}>
            {t(suspension ? 'suspension.update' : 'suspension.suspend')}
          </Button>
        </Group>
      </Stack>
      <ConfirmDialog
        opened={confirming}
        title={t('suspension.resume')}
        confirmLabel={t('suspension.resume')}
        loading={resume.isPending}
        error={resume.error}
        onConfirm={() => resume.mutate()}
        onClose={() => setConfirming(false)}
      >
        {t('suspension.resumeHelp')}
      </ConfirmDialog>
    </form>
  );
}
