import { Button, Group, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { campaignKey, useCampaign } from '../scope';
import { Section } from '../Section';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';
import { notifyError } from '../../base/shared/notify';
import { DeleteDialog } from './DeleteDialog';

const ARCHIVE = '/api/campaigns/{campaign}/archive';

export function ArchiveCard(): ReactElement {
  const { t } = useTranslation('archive');
  const { id, title, archived } = useCampaign();
  const params = { path: { campaign: id } };
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<'archive' | 'delete' | null>(null);

  async function finish(): Promise<void> {
    await queryClient.invalidateQueries({ queryKey: ['campaigns'] });
    await queryClient.invalidateQueries({ queryKey: campaignKey(id) });
    setDialog(null);
  }
  const archive = useMutation({ mutationFn: () => unwrap(api.PUT(ARCHIVE, { params })), onSuccess: finish });
  const restore = useMutation({
    mutationFn: () => unwrap(api.DELETE(ARCHIVE, { params })),
    onSuccess: finish,
    onError: notifyError,
  });

  function askToArchive(): void {
    archive.reset();
    setDialog('archive');
  }

  return (
    <Section title={t('title')}>
      <Text maw="75ch">{t('help')}</Text>
      <Group>
        <Button
          variant="default"
          loading={restore.isPending}
          onClick={archived ? () => restore.mutate() : askToArchive}
        >
          {t(archived ? 'restore' : 'archive')}
        </Button>
        {archived && (
          <Button variant="subtle" color="red" onClick={() => setDialog('delete')}>
            {t('delete.button')}
          </Button>
        )}
      </Group>
      <ConfirmDialog
        opened={dialog === 'archive'}
        title={t('archiveTitle', { title })}
        confirmLabel={t('archive')}
        loading={archive.isPending}
        error={archive.error}
        onConfirm={() => archive.mutate()}
        onClose={() => setDialog(null)}
      >
        {t('archiveHelp')}
      </ConfirmDialog>
      {dialog === 'delete' && <DeleteDialog onClose={() => setDialog(null)} />}
    </Section>
  );
}
