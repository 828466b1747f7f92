import { Badge, Button, Card, Stack, Table, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { useUser } from '../base/api/session';
import { usePages } from '../campaigns/usePages';
import { ActionsCell, RowTable } from '../campaigns/people/RowTable';
import { ConsentDialog, needsConsent } from '../base/shared/ConsentDialog';
import { CopyField } from '../base/shared/CopyField';
import { Dialog } from '../base/shared/Dialog';
import { notifyError, notifySuccess } from '../base/shared/notify';
import { PageHeader } from '../base/shared/PageHeader';
import { QueryBoundary } from '../base/shared/QueryBoundary';

export function AccountsPage(): ReactElement {
  const { t } = useTranslation('accounts');
  const query = useQuery({ queryKey: ['accounts'], queryFn: () => unwrap(api.GET('/api/accounts')) });
  return (
    <>
      <PageHeader
        title={t('all.title')}
        breadcrumbs={[{ label: t('account.home'), to: '/' }]}
        description={t('all.help')}
      />
      <QueryBoundary query={query}>{(accounts) => <AccountTable accounts={accounts} />}</QueryBoundary>
    </>
  );
}

function AccountTable({ accounts }: { accounts: Schemas['Account'][] }): ReactElement {
  const { t } = useTranslation('accounts');
  const [search, setSearch] = useState('');
  const { shown, pager } = usePages(
    accounts.filter(({ name, login }) => `${name} ${login}`.toLowerCase().includes(search.trim().toLowerCase())),
  );
  const reset = useMutation({
    mutationFn: ({ id }: Schemas['Account']) =>
      unwrap(api.POST('/api/accounts/{account}/reset-link', { params: { path: { account: id } } })),
    onError: notifyError,
  });
  const me = useUser();
  const queryClient = useQueryClient();
  const erase = useMutation({
    mutationFn: ({ id, confirm }: { id: string; confirm?: boolean }) =>
      unwrap(api.POST('/api/accounts/{account}/erasure', { params: { path: { account: id } }, body: { confirm } })),
    async onSuccess({ pseudonym }) {
      await queryClient.invalidateQueries({ queryKey: ['accounts'] });
      notifySuccess(t('all.erased', { pseudonym }));
    },
    onError: (error) => needsConsent(error) || notifyError(error),
  });
  return (
    <Card>
      <Stack>
        <TextInput
          type="search"
          label={t('all.search')}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <RowTable label={t('all.title')} columns={[t('fields.name'), t('fields.login')]}>
          {shown.map((account) => (
            <Table.Tr key={account.id}>
              <Table.Td fw={600}>
                {account.name} {account.isAdmin && <Badge>{t('all.administrator')}</Badge>}
              </Table.Td>
              <Table.Td>{account.login}</Table.Td>
              <ActionsCell>
                <Button
                  variant="subtle"
                  size="compact-sm"
                  aria-label={t('all.resetNamed', { login: account.login })}
                  onClick={() => reset.mutate(account)}
                >
                  {t('all.reset')}
                </Button>
                {account.id !== me?.id && (
                  <Button
                    variant="subtle"
                    color="red"
                    size="compact-sm"
                    aria-label={t('all.eraseNamed', { login: account.login })}
                    onClick={() => erase.mutate({ id: account.id })}
                  >
                    {t('all.erase')}
                  </Button>
                )}
              </ActionsCell>
            </Table.Tr>
          ))}
        </RowTable>
        {shown.length === 0 && <Text c="dimmed">{t('all.none')}</Text>}
        {pager}
      </Stack>
      <ConsentDialog
        error={erase.error}
        onConfirm={() => erase.variables && erase.mutate({ ...erase.variables, confirm: true })}
        onClose={erase.reset}
      />
      {reset.data && (
        <Dialog opened title={t('all.resetNamed', { login: reset.variables.login })} onClose={reset.reset}>
          <CopyField shownOnce label={t('all.reset')} description={t('all.resetHelp')} value={reset.data.link} />
        </Dialog>
      )}
    </Card>
  );
}
