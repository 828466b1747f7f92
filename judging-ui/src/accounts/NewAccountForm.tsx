import { Button, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { LoginField, MAX_LENGTH, NewPasswordField, usePasswordRule } from './fields';

interface Props {
  name?: string;
  login?: string;
  /** More fields, above the account's. */
  children?: ReactNode;
  submitLabel: string;
  loading: boolean;
  error: unknown;
  onSubmit: (account: Schemas['NewAccount']) => void;
}

export function NewAccountForm({
  name = '',
  login = '',
  children,
  submitLabel,
  loading,
  error,
  onSubmit,
}: Props): ReactElement {
  const { t } = useTranslation('accounts');
  const required = isNotEmpty(t('fields.required'));
  const form = useForm({
    initialValues: { name, login, password: '' },
    validate: { name: required, login: required, password: usePasswordRule() },
  });
  return (
    <form onSubmit={form.onSubmit((account) => onSubmit(account))}>
      <Stack>
        {children}
        <TextInput
          label={t('fields.name')}
          autoComplete="name"
          maxLength={MAX_LENGTH}
          {...form.getInputProps('name')}
        />
        <LoginField description={t('fields.loginHint')} {...form.getInputProps('login')} />
        <NewPasswordField label={t('fields.password')} {...form.getInputProps('password')} />
        <ErrorAlert error={error} />
        <Button type="submit" loading={loading}>
          {submitLabel}
        </Button>
      </Stack>
    </form>
  );
}
