import { Alert, Button, Divider } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { api, unwrap } from '../base/api/client';
import type { User } from '../base/api/session';
import { ErrorAlert, Form, Hint, Section, useGet } from '../base/ui';
import { PasswordField } from './fields';

const FAILURES = ['failed', 'expired', 'login-taken', 'linked-elsewhere'] as const;
/** It stays in the tab, since it may hold an invitation's token. */
const RETURN_KEY = 'palmares:after-provider';

export const placeToReturnTo = (): string | null => sessionStorage.getItem(RETURN_KEY);

function useProviderName(): string | null {
  return useGet('/api/session/provider', {}, { staleTime: Infinity }).data?.name ?? null;
}

function Outcome({ name }: { name: string }): ReactElement | null {
  const { t } = useTranslation('accounts');
  const [parameters] = useSearchParams();
  const failure = FAILURES.find((one) => one === parameters.get('provider'));
  return failure ? <Alert color="red">{t(`provider.outcomes.${failure}`, { name })}</Alert> : null;
}

export function ProviderButton({ next, or }: { next: string; or: string }): ReactElement | null {
  const { t } = useTranslation('accounts');
  const name = useProviderName();
  const start = useMutation({
    mutationFn: () => unwrap(api.POST('/api/session/provider', { body: {} })),
    onSuccess({ url }) {
      sessionStorage.setItem(RETURN_KEY, next);
      window.location.assign(url);
    },
  });
  if (name === null) return null;
  return (
    <>
      <Outcome name={name} />
      <ErrorAlert error={start.error} />
      <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
        {t('provider.signIn', { name })}
      </Button>
      <Divider label={or} />
    </>
  );
}

export function ProviderCard({ user }: { user: User }): ReactElement | null {
  const { t } = useTranslation('accounts');
  const name = useProviderName();
  const [password, setPassword] = useState('');
  const link = useMutation({
    mutationFn: () => unwrap(api.POST('/api/account/provider', { body: { password } })),
    onSuccess: ({ url }) => window.location.assign(url),
  });
  if (name === null) return null;
  return (
    <Section title={t('provider.title', { name })}>
      <Outcome name={name} />
      <Hint>{t(user.linked ? 'provider.linked' : 'provider.help', { name })}</Hint>
      {!user.linked && (
        <Form action={link} label={t('provider.link')} onSubmit={() => link.mutate()}>
          {user.hasPassword && (
            <PasswordField
              label={t('erasure.password')}
              autoComplete="current-password"
              value={password}
              onChange={({ target }) => setPassword(target.value)}
            />
          )}
        </Form>
      )}
    </Section>
  );
}
