import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { Form, required } from '../base/ui';
import { WIDE } from './EntryCard';
import { LoginField, PasswordField } from './fields';

/** With `login`, only that person can sign in. */
export function SignInForm({ login }: { login?: string }): ReactElement {
  const { t } = useTranslation('accounts');
  const form = useForm({
    initialValues: { login: login ?? '', password: '' },
    validate: { login: required, password: (value) => (value ? null : required('')) },
  });
  const signIn = useMutation({
    mutationFn: (body: Schemas['Credentials']) => unwrap(api.POST('/api/session', { body })),
    onSuccess: setSession,
  });
  const submit = form.onSubmit((values) => signIn.mutate(values));
  return (
    <Form action={signIn} label={t('signIn.submit')} button={WIDE} onSubmit={submit}>
      <LoginField autoFocus={!login} readOnly={Boolean(login)} {...form.getInputProps('login')} />
      <PasswordField
        data-autofocus
        label={t('fields.password')}
        autoComplete="current-password"
        {...form.getInputProps('password')}
      />
    </Form>
  );
}
