import { Alert, Button, Checkbox, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError, type Schemas, unwrap } from '../api/client';
import { campaignKey, organizes, useCampaign } from '../campaigns/scope';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { Dialog } from '../shared/Dialog';
import { notifySuccess } from '../shared/notify';

export function PublishButton(): ReactElement {
  const { t } = useTranslation('results');
  const queryClient = useQueryClient();
  const campaign = useCampaign();
  const tasks = campaign.tasks.filter(organizes);
  const closed = tasks.filter(({ timeline }) => timeline.phase === 'closed').map(({ id }) => id);
  const [opened, setOpened] = useState(false);
  const [chosen, setChosen] = useState(closed);
  const publish = useMutation({
    mutationFn: (body: Schemas['NewPublication']) =>
      unwrap(api.POST('/api/campaigns/{campaign}/publications', { params: { path: { campaign: campaign.id } }, body })),
    async onSuccess({ number }) {
      await queryClient.invalidateQueries({ queryKey: campaignKey(campaign.id) });
      setOpened(false);
      notifySuccess(t('publish.done', { number }));
    },
  });
  const { error } = publish;
  const missing = error instanceof ApiError && error.code === 'verdicts-missing' ? error.message : null;

  function choose(ids: string[]): void {
    publish.reset();
    setChosen(ids);
  }

  function open(): void {
    choose(closed);
    setOpened(true);
  }

  const dialog = { opened, title: t('publish.title'), onClose: () => setOpened(false) };
  return (
    <>
      <Button onClick={open}>{t('publish.title')}</Button>
      {closed.length === 0 ? (
        <Dialog {...dialog}>{t('publish.noneClosed')}</Dialog>
      ) : (
        <ConfirmDialog
          {...dialog}
          confirmLabel={t(missing ? 'publish.anyway' : 'publish.confirm')}
          danger={missing !== null}
          loading={publish.isPending}
          error={missing ? null : error}
          onConfirm={() =>
            chosen.length > 0 && publish.mutate({ tasks: chosen, despiteMissingVerdicts: missing !== null })
          }
        >
          <Stack>
            <Text>{t('publish.help')}</Text>
            <Checkbox.Group
              label={t('publish.tasks')}
              value={chosen}
              onChange={choose}
              error={chosen.length === 0 && t('publish.chooseOne')}
            >
              <Stack gap="xs" my="xs">
                {tasks.map(({ id, title }) => (
                  <Checkbox
                    key={id}
                    value={id}
                    label={closed.includes(id) ? title : t('publish.notClosed', { title })}
                    disabled={!closed.includes(id)}
                  />
                ))}
              </Stack>
            </Checkbox.Group>
            {missing && <Alert color="yellow">{missing}</Alert>}
          </Stack>
        </ConfirmDialog>
      )}
    </>
  );
}
