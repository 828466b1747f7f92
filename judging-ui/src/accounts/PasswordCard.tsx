import { Button, Card, Stack, Text, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { SESSION_KEY } from '../base/api/query-client';
import type { User } from '../base/api/session';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { notifySuccess } from '../base/shared/notify';
import { NewPasswordField, PasswordField, usePasswordRule } from './fields';

export function PasswordCard({ user }: { user: User }): ReactElement {
  const { t } = useTranslation('accounts');
  const queryClient = useQueryClient();
  const form = useForm({
    initialValues: { current: '', password: '' },
    validate: {
      current: (value) => (user.hasPassword && !value ? t('fields.required') : null),
      password: usePasswordRule(),
    },
  });
  const save = useMutation({
    mutationFn: (body: Schemas['PasswordChange']) => unwrap(api.PUT('/api/account/password', { body })),
    async onSuccess() {
      form.reset();
      await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
      notifySuccess(t('password.saved'));
    },
  });

  return (
    <Card component="section">
      <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
        <Stack>
          <Title order={2}>{t('fields.password')}</Title>
          <Text size="sm" c="dimmed">
            {t(user.hasPassword ? 'password.changeHelp' : user.linked ? 'password.optionalHelp' : 'password.firstHelp')}
          </Text>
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
          <ErrorAlert error={save.error} />
          <Button type="submit" loading={save.isPending} style={{ alignSelf: 'flex-start' }}>
            {t('password.submit')}
          </Button>
        </Stack>
      </form>
    </Card>
  );
}
