import { Anchor, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type FormEvent, type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { taskPath } from '../../campaigns/paths';
import { campaignKey, useCampaign } from '../../campaigns/scope';
import { Dialog } from '../../base/shared/Dialog';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { notifySuccess } from '../../base/shared/notify';
import { Contested } from './parts';

interface Props {
  task: string;
  run: string;
  question: { id: string; text: string };
  response: Schemas['JudgedResponse'];
  unit: Schemas['Unit'];
  label: string;
  appeal: 'possible' | 'waiting' | 'decided';
}

export function ContestButton({ task, run, question, response, unit, label, appeal }: Props): ReactElement {
  const { t } = useTranslation(['appeals', 'shared']);
  const queryClient = useQueryClient();
  const campaign = useCampaign();
  const path = { campaign: campaign.id, task };
  const [opened, setOpened] = useState(false);
  const [reasons, setReasons] = useState('');
  const subject = { run, question: question.id, rank: response.rank, unit };
  const file = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST('/api/campaigns/{campaign}/tasks/{task}/appeals', { params: { path }, body: { ...subject, reasons } }),
      ),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: campaignKey(campaign.id) });
      setOpened(false);
      notifySuccess(t('contest.done'));
    },
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    file.mutate();
  }

  if (appeal !== 'possible') {
    return (
      <Anchor component={Link} to={`${taskPath(campaign.id, task)}/appeals`} size="xs">
        {t(appeal === 'waiting' ? 'contest.filed' : 'contest.decided')}
      </Anchor>
    );
  }
  return (
    <>
      <Button
        size="compact-xs"
        variant="default"
        aria-label={t('contest.of', { id: question.id, rank: response.rank, unit: t(`units.${unit}`) })}
        onClick={() => setOpened(true)}
      >
        {t('contest.button')}
      </Button>
      <Dialog opened={opened} title={t('contest.title')} size="lg" onClose={() => setOpened(false)}>
        <form onSubmit={submit}>
          <Stack>
            <Text lang={campaign.language}>{question.text}</Text>
            <Contested {...response} unit={unit} contested={label} />
            <Textarea
              required
              data-autofocus
              rows={5}
              maxLength={4000}
              label={t('contest.reasons')}
              description={t('contest.help')}
              value={reasons}
              onChange={(event) => setReasons(event.currentTarget.value)}
            />
            <ErrorAlert error={file.error} />
            <Group justify="flex-end" gap="xs">
              <Button variant="default" onClick={() => setOpened(false)}>
                {t('shared:cancel')}
              </Button>
              <Button type="submit" loading={file.isPending}>
                {t('contest.send')}
              </Button>
            </Group>
          </Stack>
        </form>
      </Dialog>
    </>
  );
}
