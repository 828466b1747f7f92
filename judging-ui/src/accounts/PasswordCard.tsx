import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import type { User } from '../base/api/session';
import { Form, Hint, notifySuccess, required, Section, useAction } from '../base/ui';
import { NewPasswordField, PasswordField, usePasswordRule } from './fields';

export function PasswordCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const form = useForm({
    initialValues: { current: '', password: '' },
    validate: {
      current: (value) => (user.hasPassword && !value ? required('') : null),
      password: usePasswordRule(),
    },
  });
  const save = useAction(
    (body: Schemas['PasswordChange']) => unwrap(api.PUT('/api/account/password', { body })),
    () => {
      form.reset();
      notifySuccess(t('password.saved'));
    },
  );

  return (
    <Section title={t('fields.password')}>
      <Form action={save} label={t('password.submit')} onSubmit={form.onSubmit((values) => save.mutate(values))}>
        <Hint>
          {t(user.hasPassword ? 'password.changeHelp' : user.linked ? 'password.optionalHelp' : 'password.firstHelp')}
        </Hint>
        {/* Tells password managers which account this is. */}
        <input hidden readOnly autoComplete="username" value={user.login} />
        {user.hasPassword && (
          <PasswordField
            label={t('password.current')}
            autoComplete="current-password"
            {...form.getInputProps('current')}
          />
        )}
        <NewPasswordField label={t('password.new')} {...form.getInputProps('password')} />
      </Form>
    </Section>
  );
}
