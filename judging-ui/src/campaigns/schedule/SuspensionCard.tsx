import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ConfirmButton, ConflictAlert, type FieldName, Form, Hint, Section, useEdit } from '../../base/ui';
import { useTask } from '../scope';
import { ReasonField } from './ReasonField';
import { TimeField, wallClockOf } from './TimeField';

const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/suspension';

export function SuspensionCard(): ReactElement {
  const { t } = useTranslation('schedule');
  const { campaign, task, path } = useTask();
  const { suspension } = task.timeline;
  const { form, ...saving } = useEdit({
    stored: { reason: suspension?.reason ?? null, until: suspension?.until ?? null },
    formOf: ({ reason, until }) => ({ reason: reason ?? '', until }),
    send: (body) => unwrap(api.PUT(ROUTE, { params: { path }, body })),
  });
  const nameField = ([field]: string[]): FieldName =>
    field === 'until'
      ? { label: t('suspension.until'), show: (time) => wallClockOf(String(time), campaign.timezone) }
      : { label: t('reason') };
  return (
    <Section title={t('suspension.title')}>
      <Hint>{t('suspension.help')}</Hint>
      <Form
        action={saving}
        label={t(suspension ? 'suspension.update' : 'suspension.suspend')}
        button={{ variant: 'default' }}
        onSubmit={saving.submit}
      >
        <ReasonField value={form.values.reason} onChange={(reason) => form.setFieldValue('reason', reason)} />
        <TimeField
          label={t('suspension.until')}
          value={form.values.until ?? ''}
          onChange={(until) => form.setFieldValue('until', until || null)}
        />
        <ConflictAlert saving={saving} nameField={nameField} />
      </Form>
      {suspension && (
        <ConfirmButton
          label={t('suspension.resume')}
          title={t('suspension.resume')}
          button={{ w: 'fit-content' }}
          act={() => unwrap(api.DELETE(ROUTE, { params: { path } }))}
        >
          {t('suspension.resumeHelp')}
        </ConfirmButton>
      )}
    </Section>
  );
}
