import { Button, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { api, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { notifySuccess } from '../base/shared/notify';
import { EntryCard } from './EntryCard';
import { NewPasswordField, usePasswordRule } from './fields';
import { DeadLink, isDeadLink, type LinkProps } from './LinkPage';

export function ResetPage({ token }: LinkProps): ReactElement {
  const { t } = useTranslation('accounts');
  const form = useForm({ initialValues: { password: '' }, validate: { password: usePasswordRule() } });
  const reset = useMutation({
    mutationFn: (password: string) => unwrap(api.POST('/api/password-reset/complete', { body: { token, password } })),
    onSuccess(session) {
      setSession(session);
      notifySuccess(t('password.saved'));
    },
  });
  if (reset.isSuccess) return <Navigate replace to="/" />;
  if (isDeadLink(reset.error)) return <DeadLink />;
  return (
    <EntryCard title={t('reset.title')} description={t('reset.help')}>
      <form onSubmit={form.onSubmit(({ password }) => reset.mutate(password))}>
        <Stack>
          <NewPasswordField autoFocus label={t('password.new')} {...form.getInputProps('password')} />
          <ErrorAlert error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            {t('password.submit')}
          </Button>
        </Stack>
      </form>
    </EntryCard>
  );
}
