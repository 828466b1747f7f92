import { Alert, Anchor, Stack, Table, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, downloadUrl, unwrap } from '../../base/api/client';
import { useUser } from '../../base/api/session';
import { Dialog, Form, notifySuccess, QueryBoundary, useGet } from '../../base/ui';
import { useCampaign } from '../scope';
import { useLeave } from '../people/queries';

const COUNTS = ['tasks', 'questions', 'teams', 'members', 'runs', 'labels', 'publications'] as const;

export function DeleteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t, i18n } = useTranslation('archive');
  const { id, title } = useCampaign();
  const isAdmin = useUser()?.isAdmin;
  const query = useGet('/api/campaigns/{campaign}/contents', { path: { campaign: id } }, { gcTime: 0 });
  return (
    <Dialog opened title={t('delete.title', { title })} unsaved={false} onClose={onClose}>
      <QueryBoundary query={query}>
        {(contents) => (
          <Stack>
            <Text>{t('delete.what')}</Text>
            <Table verticalSpacing={4}>
              <Table.Tbody>
                {COUNTS.map((name) => (
                  <Table.Tr key={name}>
                    <Table.Th scope="row">{t(`delete.counts.${name}`)}</Table.Th>
                    <Table.Td ta="right">{contents[name].toLocaleString(i18n.language)}</Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
            {contents.needsAdministrator && !isAdmin ? (
              <Alert color="yellow">{t('delete.administrator')}</Alert>
            ) : (
              <Confirmation onClose={onClose} />
            )}
          </Stack>
        )}
      </QueryBoundary>
    </Dialog>
  );
}

function Confirmation({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useTranslation('archive');
  const { id } = useCampaign();
  const isAdmin = useUser()?.isAdmin;
  const leave = useLeave();
  const [typed, setTyped] = useState('');
  const destroy = useMutation({
    mutationFn: () =>
      unwrap(
        api.DELETE('/api/campaigns/{campaign}', { params: { path: { campaign: id }, query: { confirm: typed } } }),
      ),
    onSuccess: () => leave().then(() => notifySuccess(t('delete.done'))),
  });
  return (
    <Form
      action={destroy}
      label={t('delete.confirm')}
      button={{ color: 'red', disabled: typed.trim() !== id }}
      onSubmit={() => destroy.mutate()}
      onCancel={onClose}
    >
      <Alert color="red">{t('delete.final')}</Alert>
      {isAdmin && (
        <Anchor href={downloadUrl('/api/backup')} download size="sm">
          {t('delete.keep')}
        </Anchor>
      )}
      <TextInput
        label={t('delete.type', { id })}
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </Form>
  );
}
