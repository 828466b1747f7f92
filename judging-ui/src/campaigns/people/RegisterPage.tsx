import { Anchor, Button, Stack, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate, useLocation, useParams } from 'react-router';
import { EntryCard } from '../../accounts/EntryCard';
import { MAX_LENGTH } from '../../accounts/fields';
import { NewAccountForm } from '../../accounts/NewAccountForm';
import { ProviderButton } from '../../accounts/provider';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { setSession } from '../../base/api/query-client';
import { useUser } from '../../base/api/session';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { Markdown } from '../../base/shared/Markdown';
import { QueryBoundary } from '../../base/shared/QueryBoundary';

export function RegisterPage(): ReactElement {
  const { t } = useTranslation(['people', 'accounts']);
  const params = { path: { campaign: useParams()['campaign'] ?? '' } };
  const { pathname } = useLocation();
  const user = useUser();
  const [team, setTeam] = useState('');
  const page = useQuery({
    queryKey: ['registration-page', params],
    queryFn: () => unwrap(api.GET('/api/registrations/{campaign}', { params })),
  });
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
            <form
              onSubmit={(event) => {
                event.preventDefault();
                ask.mutate(undefined);
              }}
            >
              <Stack>
                <Text>{t('register.signedIn', { name: user.name, login: user.login })}</Text>
                {teamField}
                <ErrorAlert error={ask.error} />
                <Button type="submit" loading={ask.isPending}>
                  {t('register.submit')}
                </Button>
              </Stack>
            </form>
          ) : (
            <>
              <ProviderButton next={pathname} or={t('accounts:provider.orAccount')} />
              <NewAccountForm
                submitLabel={t('register.submit')}
                loading={ask.isPending}
                error={ask.error}
                onSubmit={ask.mutate}
              >
                {teamField}
              </NewAccountForm>
              <Anchor component={Link} to={`/sign-in?next=${encodeURIComponent(pathname)}`} size="sm">
                {t('register.haveAccount')}
              </Anchor>
            </>
          )}
        </EntryCard>
      )}
    </QueryBoundary>
  );
}
