import { Badge, Card, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { useUser } from '../base/api/session';
import {
  ActionError,
  CopyField,
  DataTable,
  Dialog,
  notifyError,
  notifySuccess,
  PageHeader,
  QueryBoundary,
  RowButton,
  useAction,
  useGet,
} from '../base/ui';

export function AccountsPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const query = useGet('/api/accounts', {});
  return (
    <>
      <PageHeader title={t('all.title')} breadcrumbs={[]} description={t('all.help')} />
      <QueryBoundary query={query}>{(accounts) => <AccountTable accounts={accounts} />}</QueryBoundary>
    </>
  );
}

function AccountTable({ accounts }: { accounts: Schemas['Account'][] }): ReactElement {
  const { t } = useTranslation('accounts');
  const [search, setSearch] = useInputState('');
  const shown = accounts.filter(({ name, login }) =>
    `${name} ${login}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const reset = useMutation({
    mutationFn: ({ id }: Schemas['Account']) =>
      unwrap(api.POST('/api/accounts/{account}/reset-link', { params: { path: { account: id } } })),
    onError: notifyError,
  });
  const me = useUser();
  const erase = useAction(
    (account: string, confirm) =>
      unwrap(api.POST('/api/accounts/{account}/erasure', { params: { path: { account } }, body: { confirm } })),
    ({ pseudonym }) => notifySuccess(t('all.erased', { pseudonym })),
  );
  const nameOf = ({ name, isAdmin }: Schemas['Account']): ReactElement => (
    <>
      {name} {isAdmin && <Badge>{t('all.administrator')}</Badge>}
    </>
  );
  const actions = (account: Schemas['Account']): ReactElement => (
    <>
      <RowButton name={t('all.resetNamed', { login: account.login })} onClick={() => reset.mutate(account)}>
        {t('all.reset')}
      </RowButton>
      {account.id !== me?.id && (
        <RowButton
          color="red"
          name={t('all.eraseNamed', { login: account.login })}
          onClick={() => erase.mutate(account.id)}
        >
          {t('all.erase')}
        </RowButton>
      )}
    </>
  );
  return (
    <Card>
      <Stack>
        <TextInput type="search" label={t('all.search')} value={search} onChange={setSearch} />
        <ActionError action={erase} />
        <DataTable
          paged
          label={t('all.title')}
          rows={shown}
          keyOf={({ id }) => id}
          empty={t('all.none')}
          actions={actions}
          columns={[
            { header: t('fields.name'), fw: 600, cell: nameOf },
            { header: t('fields.login'), cell: ({ login }) => login },
          ]}
        />
      </Stack>
      {reset.data && (
        <Dialog opened title={t('all.resetNamed', { login: reset.variables.login })} onClose={reset.reset}>
          <CopyField shownOnce label={t('all.reset')} description={t('all.resetHelp')} value={reset.data.link} />
        </Dialog>
      )}
    </Card>
  );
}
