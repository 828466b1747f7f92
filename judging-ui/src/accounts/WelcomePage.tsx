import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate } from 'react-router';
import { api, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { useUser } from '../base/api/session';
import { ErrorAlert, Loading } from '../base/ui';
import { EntryCard } from './EntryCard';
import { DeadLink, isDeadLink, type LinkProps } from './LinkPage';

/** Signs in at once, unless that would sign someone else out. */
export function WelcomePage({ token }: LinkProps): ReactElement {
  const { t } = useTranslation('accounts');
  const [earlierUser] = useState(useUser());
  const { mutate, isSuccess, isPending, error } = useMutation({
    mutationFn: () => unwrap(api.POST('/api/session/link', { body: { token } })),
    onSuccess: setSession,
  });

  // Deferred, because React runs effects twice in development and the link works once.
  useEffect(() => {
    if (earlierUser) return;
    const timer = setTimeout(() => mutate());
    return () => clearTimeout(timer);
  }, [earlierUser, mutate]);

  if (isSuccess) return <Navigate replace to="/" />;
  if (isDeadLink(error)) return <DeadLink />;
  if (!earlierUser) {
    return (
      <EntryCard title={t('welcome.title')}>
        {error ? <ErrorAlert error={error} onRetry={() => mutate()} /> : <Loading />}
      </EntryCard>
    );
  }
  return (
    <EntryCard title={t('welcome.switchTitle')} description={t('welcome.switchHelp', { name: earlierUser.name })}>
      <ErrorAlert error={error} />
      <Button loading={isPending} onClick={() => mutate()}>
        {t('welcome.switch')}
      </Button>
      <Button variant="default" component={Link} to="/" replace>
        {t('welcome.stay')}
      </Button>
    </EntryCard>
  );
}
