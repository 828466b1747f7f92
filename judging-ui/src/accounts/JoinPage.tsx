import { Button, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { api, type Schemas, unwrap } from '../base/api/client';
import { queryClient, setSession } from '../base/api/query-client';
import { useUser } from '../base/api/session';
import { ActionError, PageLink, QueryBoundary } from '../base/ui';
import { campaignPath } from '../campaigns/paths';
import { EntryCard } from './EntryCard';
import { DeadLink, isDeadLink, type LinkProps } from './LinkPage';
import { NewAccountForm } from './NewAccountForm';
import { ProviderButton } from './provider';

export function JoinPage({ token }: LinkProps): ReactElement {
  const { t } = useTranslation('accounts');
  const user = useUser();
  const [wantsNewAccount, setWantsNewAccount] = useState(false);
  const accept = useMutation({
    mutationFn: (how: Omit<Schemas['Acceptance'], 'token'>) =>
      unwrap(api.POST('/api/invitations/accept', { body: { token, ...how } })),
    onSuccess({ session }) {
      setSession(session);
      void queryClient.invalidateQueries({ refetchType: 'none' });
    },
  });
  const invitation = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => unwrap(api.POST('/api/invitations/preview', { body: { token } })),
    enabled: accept.isIdle || accept.isError,
  });

  if (accept.data) return <Navigate replace to={campaignPath(accept.data.campaign)} />;
  if (isDeadLink(invitation.error) || isDeadLink(accept.error)) return <DeadLink />;
  return (
    <QueryBoundary query={invitation}>
      {({ name, email, role, team, title }) => (
        <EntryCard title={t('join.title', { title })} description={t(`join.as.${role}`, { name, team: team ?? '' })}>
          {!user && <ProviderButton next={`/join#${token}`} or={t('provider.orAccount')} />}
          {user && !wantsNewAccount ? (
            <>
              <Text>{t('join.signedIn', { name: user.name, login: user.login })}</Text>
              <ActionError action={{ ...accept, confirm: () => accept.mutate({ confirm: true }) }} />
              <Button loading={accept.isPending} onClick={() => accept.mutate({})}>
                {t('join.accept')}
              </Button>
              <Button variant="default" onClick={() => setWantsNewAccount(true)}>
                {t('join.otherAccount')}
              </Button>
            </>
          ) : (
            <NewAccountForm
              name={name}
              login={email ?? ''}
              label={t('join.submit')}
              action={accept}
              onSubmit={(account) => accept.mutate({ account })}
            />
          )}
          {!user && (
            <PageLink to={`/sign-in?next=/join#${token}`} size="sm">
              {t('join.haveAccount')}
            </PageLink>
          )}
        </EntryCard>
      )}
    </QueryBoundary>
  );
}
