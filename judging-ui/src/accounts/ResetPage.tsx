import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { api, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { Form, notifySuccess } from '../base/ui';
import { EntryCard, WIDE } from './EntryCard';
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
  const submit = form.onSubmit(({ password }) => reset.mutate(password));

  if (reset.isSuccess) return <Navigate replace to="/" />;
  if (isDeadLink(reset.error)) return <DeadLink />;
  return (
    <EntryCard title={t('reset.title')} description={t('reset.help')}>
      <Form action={reset} label={t('password.submit')} button={WIDE} onSubmit={submit}>
        <NewPasswordField autoFocus label={t('password.new')} {...form.getInputProps('password')} />
      </Form>
    </EntryCard>
  );
}
