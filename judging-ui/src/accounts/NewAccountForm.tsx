import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { type Action, Form, required } from '../base/ui';
import { WIDE } from './EntryCard';
import { LoginField, MAX_LENGTH, NewPasswordField, usePasswordRule } from './fields';

interface Props {
  name?: string;
  login?: string;
  /** More fields, above the account's. */
  children?: ReactNode;
  label: string;
  action: Action;
  onSubmit: (account: Schemas['NewAccount']) => void;
}

export function NewAccountForm({ name = '', login = '', children, label, action, onSubmit }: Props): ReactElement {
  const { t } = useTranslation('accounts');
  const form = useForm({
    initialValues: { name, login, password: '' },
    validate: { name: required, login: required, password: usePasswordRule() },
  });
  return (
    <Form action={action} label={label} button={WIDE} onSubmit={form.onSubmit((account) => onSubmit(account))}>
      {children}
      <TextInput label={t('fields.name')} autoComplete="name" maxLength={MAX_LENGTH} {...form.getInputProps('name')} />
      <LoginField description={t('fields.loginHint')} {...form.getInputProps('login')} />
      <NewPasswordField label={t('fields.password')} {...form.getInputProps('password')} />
    </Form>
  );
}
