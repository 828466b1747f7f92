import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { api, type Schemas, unwrap } from '../base/api/client';
import { setSession } from '../base/api/query-client';
import { EntryCard } from './EntryCard';
import { DeadLink, isDeadLink, type LinkProps } from './LinkPage';
import { NewAccountForm } from './NewAccountForm';

export function SetupPage({ token }: LinkProps): ReactElement {
  const { t } = useTranslation('accounts');
  const setup = useMutation({
    mutationFn: (account: Schemas['NewAccount']) => unwrap(api.POST('/api/setup', { body: { token, account } })),
    onSuccess: setSession,
  });

  if (setup.isSuccess) return <Navigate replace to="/" />;
  if (isDeadLink(setup.error)) return <DeadLink />;
  return (
    <EntryCard title={t('setup.title')} description={t('setup.description')}>
      <NewAccountForm label={t('setup.submit')} action={setup} onSubmit={setup.mutate} />
    </EntryCard>
  );
}
