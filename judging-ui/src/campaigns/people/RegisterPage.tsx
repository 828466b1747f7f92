import { Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, useLocation, useParams } from 'react-router';
import { EntryCard, WIDE } from '../../accounts/EntryCard';
import { MAX_LENGTH } from '../../accounts/fields';
import { NewAccountForm } from '../../accounts/NewAccountForm';
import { ProviderButton } from '../../accounts/provider';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { setSession } from '../../base/api/query-client';
import { useUser } from '../../base/api/session';
import { Form, Markdown, PageLink, QueryBoundary, useGet } from '../../base/ui';

export function RegisterPage(): ReactElement {
  const { t } = useTranslation(['people', 'accounts']);
  const params = { path: { campaign: useParams()['campaign'] ?? '' } };
  const { pathname } = useLocation();
  const user = useUser();
  const [team, setTeam] = useState('');
  const page = useGet('/api/registrations/{campaign}', params);
  const ask = useMutation({
    mutationFn: (account?: Schemas['NewAccount']) =>
      unwrap(api.POST('/api/registrations/{campaign}', { params, body: { team, account } })),
    onSuccess: setSession,
  });
  if (ask.isSuccess) return <Navigate replace to="/" />;

  const teamField = (
    <TextInput
      required
      withAsterisk={false}
      label={t('team')}
      description={t('register.teamHelp')}
      maxLength={MAX_LENGTH}
      value={team}
      onChange={({ target }) => setTeam(target.value)}
    />
  );
  return (
    <QueryBoundary query={page}>
      {({ title, description }) => (
        <EntryCard title={title} description={t('register.help')}>
          {description && <Markdown>{description}</Markdown>}
          {user ? (
            <Form action={ask} label={t('register.submit')} button={WIDE} onSubmit={() => ask.mutate(undefined)}>
              <Text>{t('register.signedIn', { name: user.name, login: user.login })}</Text>
              {teamField}
            </Form>
          ) : (
            <>
              <ProviderButton next={pathname} or={t('accounts:provider.orAccount')} />
              <NewAccountForm label={t('register.submit')} action={ask} onSubmit={ask.mutate}>
                {teamField}
              </NewAccountForm>
              <PageLink to={`/sign-in?next=${encodeURIComponent(pathname)}`} size="sm">
                {t('register.haveAccount')}
              </PageLink>
            </>
          )}
        </EntryCard>
      )}
    </QueryBoundary>
  );
}
