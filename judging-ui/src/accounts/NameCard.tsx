import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import type { User } from '../base/api/session';
import { Form, notifySuccess, required, Section, useAction, useUnsaved } from '../base/ui';
import { MAX_LENGTH } from './fields';

export function NameCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const form = useForm({ initialValues: { name: user.name }, validate: { name: required } });
  useUnsaved(form.isDirty());
  const save = useAction(
    (body: Schemas['Profile']) => unwrap(api.PATCH('/api/account', { body })),
    (_, saved) => {
      form.resetDirty(saved);
      notifySuccess(t('profile.saved'));
    },
  );
  return (
    <Section title={t('profile.title')}>
      <Form action={save} label={t('profile.submit')} onSubmit={form.onSubmit((values) => save.mutate(values))}>
        <TextInput
          label={t('fields.name')}
          autoComplete="name"
          maxLength={MAX_LENGTH}
          {...form.getInputProps('name')}
        />
      </Form>
    </Section>
  );
}
