import { Anchor, Button, Stack, Text } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate, useLocation, useSearchParams } from 'react-router';
import { api, type Schemas, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { useUser } from '../base/api/session';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { EntryCard } from './EntryCard';
import { LoginField, PasswordField } from './fields';
import { placeToReturnTo, ProviderButton } from './provider';

/** Only a path of this site: `//host` and `/\host` would leave it. */
function destination(next: string | null): string {
  return next && /^\/(?![/\\])[^\s\\]*$/.test(next) ? next : '/';
}

export function SignInPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const user = useUser();
  const [parameters] = useSearchParams();
  const { hash } = useLocation();
  const form = useForm({
    initialValues: { login: '', password: '' },
    validate: { login: isNotEmpty(t('fields.required')), password: (value) => (value ? null : t('fields.required')) },
  });
  const signIn = useMutation({
    mutationFn: (body: Schemas['Credentials']) => unwrap(api.POST('/api/session', { body })),
    onSuccess: setSession,
  });

  // An invitation's token travels in the fragment, to stay out of every log.
  const next = destination(parameters.has('provider') ? placeToReturnTo() : (parameters.get('next') ?? '/') + hash);
  if (user) return <Navigate replace to={next} />;
  return (
    <EntryCard title={t('signIn.title')}>
      <ProviderButton next={next} or={t('provider.orPassword')} />
      <form onSubmit={form.onSubmit((values) => signIn.mutate(values))}>
        <Stack>
          <LoginField autoFocus {...form.getInputProps('login')} />
          <PasswordField
            label={t('fields.password')}
            autoComplete="current-password"
            {...form.getInputProps('password')}
          />
          <ErrorAlert error={signIn.error} />
          <Button type="submit" loading={signIn.isPending}>
            {t('signIn.submit')}
          </Button>
        </Stack>
      </form>
      <Anchor component={Link} to="/forgot-password" size="sm">
        {t('forgot.title')}
      </Anchor>
      <Text size="sm" c="dimmed">
        {t('signIn.noAccount')}
      </Text>
    </EntryCard>
  );
}
