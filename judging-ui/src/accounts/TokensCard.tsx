import { Anchor, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import {
  ConfirmButton,
  CopyField,
  DataTable,
  DateTime,
  Form,
  Hint,
  QueryBoundary,
  required,
  Section,
  useAction,
  useGet,
} from '../base/ui';
import { MAX_LENGTH } from './fields';

export function TokensCard(): ReactElement {
  const { t } = useTranslation('accounts');
  const tokens = useGet('/api/account/tokens', {});
  const form = useForm({ initialValues: { name: '' }, validate: { name: required } });
  const create = useAction(
    (body: Schemas['NewApiToken']) => unwrap(api.POST('/api/account/tokens', { body })),
    () => form.reset(),
  );
  const created = tokens.data?.some(({ id }) => id === create.data?.id) || tokens.isError ? create.data : undefined;

  return (
    <Section title={t('tokens.title')}>
      <Hint>
        {t('tokens.help')}{' '}
        <Anchor href="/api/docs" inherit>
          {t('tokens.docs')}
        </Anchor>
      </Hint>
      <Form action={create} label={t('tokens.create')} onSubmit={form.onSubmit((values) => create.mutate(values))}>
        <TextInput
          label={t('tokens.name')}
          description={t('tokens.nameHint')}
          maxLength={MAX_LENGTH}
          {...form.getInputProps('name')}
        />
      </Form>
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
        {(list) => (
          <DataTable
            empty={t('tokens.none')}
            label={t('tokens.title')}
            rows={list}
            keyOf={({ id }) => id}
            actions={(token) => <RevokeButton {...token} />}
            columns={[
              { header: t('fields.name'), style: { overflowWrap: 'anywhere' }, cell: ({ name }) => name },
              { header: t('tokens.createdAt'), cell: ({ createdAt }) => <DateTime value={createdAt} /> },
            ]}
          />
        )}
      </QueryBoundary>
    </Section>
  );
}

function RevokeButton({ id, name }: Schemas['ApiToken']): ReactElement {
  const { t } = useTranslation('accounts');
  const revoke = (): Promise<unknown> =>
    unwrap(api.DELETE('/api/account/tokens/{token}', { params: { path: { token: id } } }));
  return (
    <ConfirmButton danger label={t('tokens.revoke')} title={t('tokens.revokeNamed', { name })} act={revoke}>
      {t('tokens.revokeHelp')}
    </ConfirmButton>
  );
}
