import { Anchor, Button, Card, Group, Stack, Table, Text, TextInput, Title, VisuallyHidden } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconKey } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { ConfirmDialog } from '../base/shared/ConfirmDialog';
import { CopyField } from '../base/shared/CopyField';
import { DateTime } from '../base/shared/DateTime';
import { EmptyState } from '../base/shared/EmptyState';
import { ErrorAlert } from '../base/shared/ErrorAlert';
import { QueryBoundary } from '../base/shared/QueryBoundary';
import { MAX_LENGTH } from './fields';

type Token = Schemas['ApiToken'];

export function TokensCard(): ReactElement {
  const { t } = useTranslation('accounts');
  const tokens = useQuery({ queryKey: ['api-tokens'], queryFn: () => unwrap(api.GET('/api/account/tokens')) });
  const form = useForm({ initialValues: { name: '' }, validate: { name: isNotEmpty(t('fields.required')) } });
  const create = useMutation({
    mutationFn: (body: Schemas['NewApiToken']) => unwrap(api.POST('/api/account/tokens', { body })),
    async onSuccess() {
      form.reset();
      await tokens.refetch();
    },
  });
  const created = tokens.data?.some(({ id }) => id === create.data?.id) || tokens.isError ? create.data : undefined;

  return (
    <Card component="section">
      <Stack>
        <Title order={2}>{t('tokens.title')}</Title>
        <Text size="sm" c="dimmed">
          {t('tokens.help')}{' '}
          <Anchor href="/api/docs" inherit td="underline">
            {t('tokens.docs')}
          </Anchor>
        </Text>
        <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
          <TextInput
            label={t('tokens.name')}
            description={t('tokens.nameHint')}
            maxLength={MAX_LENGTH}
            styles={{ wrapper: { flex: '1 1 12rem', margin: 0 } }}
            inputContainer={(input) => (
              <Group gap="xs" my={4}>
                {input}
                <Button type="submit" loading={create.isPending}>
                  {t('tokens.create')}
                </Button>
              </Group>
            )}
            {...form.getInputProps('name')}
          />
        </form>
        <ErrorAlert error={create.error} />
        {created && (
          <CopyField
            key={created.id}
            shownOnce
            label={t('tokens.created')}
            description={t('tokens.shownOnce')}
            value={created.token}
          />
        )}
        <QueryBoundary query={tokens}>
          {(list) =>
            list.length === 0 ? (
              <EmptyState icon={IconKey} title={t('tokens.none')} />
            ) : (
              <Table>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>{t('fields.name')}</Table.Th>
                    <Table.Th>{t('tokens.createdAt')}</Table.Th>
                    <Table.Th>
                      <VisuallyHidden>{t('tokens.actions')}</VisuallyHidden>
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {list.map((token) => (
                    <TokenRow key={token.id} token={token} onRevoked={() => tokens.refetch()} />
                  ))}
                </Table.Tbody>
              </Table>
            )
          }
        </QueryBoundary>
      </Stack>
    </Card>
  );
}

function TokenRow({ token, onRevoked }: { token: Token; onRevoked: () => Promise<unknown> }): ReactElement {
  const { t } = useTranslation('accounts');
  const [confirming, setConfirming] = useState(false);
  const revoke = useMutation({
    mutationFn: () => unwrap(api.DELETE('/api/account/tokens/{token}', { params: { path: { token: token.id } } })),
    onSuccess: onRevoked,
  });
  return (
    <Table.Tr>
      <Table.Td style={{ overflowWrap: 'anywhere' }}>{token.name}</Table.Td>
      <Table.Td>
        <DateTime value={token.createdAt} />
      </Table.Td>
      <Table.Td ta="right">
        <Button
          variant="subtle"
          color="red"
          size="compact-sm"
          aria-label={t('tokens.revokeNamed', { name: token.name })}
          onClick={() => setConfirming(true)}
        >
          {t('tokens.revoke')}
        </Button>
        <ConfirmDialog
          opened={confirming}
          title={t('tokens.revokeNamed', { name: token.name })}
          confirmLabel={t('tokens.revoke')}
          danger
          loading={revoke.isPending}
          error={revoke.error}
          onConfirm={() => revoke.mutate()}
          onClose={() => setConfirming(false)}
        >
          {t('tokens.revokeHelp')}
        </ConfirmDialog>
      </Table.Td>
    </Table.Tr>
  );
}
