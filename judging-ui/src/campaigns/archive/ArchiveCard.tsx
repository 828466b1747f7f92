import { Button, Group, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { ActionError, ConfirmButton, EvenIfArchived, Section, useAction } from '../../base/ui';
import { useCampaign } from '../scope';
import { DeleteDialog } from './DeleteDialog';

const ARCHIVE = '/api/campaigns/{campaign}/archive';

export function ArchiveCard(): ReactElement {
  const { t } = useTranslation('archive');
  const { id, title, archived } = useCampaign();
  const params = { path: { campaign: id } };
  const [deleting, setDeleting] = useState(false);
  const restore = useAction(() => unwrap(api.DELETE(ARCHIVE, { params })));

  return (
    <Section title={t('title')}>
      <Text maw="75ch">{t('help')}</Text>
      <ActionError action={restore} />
      <Group>
        <ConfirmButton
          label={t('archive')}
          title={t('archiveTitle', { title })}
          button={{ variant: 'default' }}
          act={() => unwrap(api.PUT(ARCHIVE, { params }))}
        >
          {t('archiveHelp')}
        </ConfirmButton>
        {archived && (
          <>
            <Button variant="default" loading={restore.isPending} onClick={() => restore.mutate()}>
              {t('restore')}
            </Button>
            <Button variant="subtle" color="red" onClick={() => setDeleting(true)}>
              {t('delete.button')}
            </Button>
          </>
        )}
      </Group>
      <EvenIfArchived>{deleting && <DeleteDialog onClose={() => setDeleting(false)} />}</EvenIfArchived>
    </Section>
  );
}
