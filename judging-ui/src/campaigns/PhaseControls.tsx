import { Button, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { useOverview } from './overview/queries';
import { ConfirmDialog } from '../base/shared/ConfirmDialog';
import { ConsentDialog, needsConsent } from '../base/shared/ConsentDialog';
import { PhaseWarnings } from './PhaseWarnings';
import { campaignKey, useTask } from './scope';

type Move = 'open' | 'close';

export function PhaseControls(): ReactElement {
  const { t } = useTranslation('campaigns');
  const queryClient = useQueryClient();
  const { task, path } = useTask();
  const { phase, corpusReleased, questionsReleased } = task.timeline;
  const [move, setMove] = useState<Move>('open');
  const [confirming, setConfirming] = useState(false);
  const overview = useOverview(confirming);
  const taskOverview = overview.data?.tasks.find(({ id }) => id === task.id);
  const change = useMutation({
    mutationFn: (confirm: boolean) =>
      unwrap(api.POST(`/api/campaigns/{campaign}/tasks/{task}/${move}`, { params: { path }, body: { confirm } })),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: campaignKey(path.campaign) });
      setConfirming(false);
    },
  });

  function ask(next: Move): void {
    change.reset();
    setMove(next);
    setConfirming(true);
  }

  const releasesCorpus = task.hasCorpus && !corpusReleased;
  const releases = questionsReleased ? 'nothing' : releasesCorpus ? 'both' : 'questions';
  const consequences = {
    open: [t(`open.releases.${releases}`), t(phase === 'closed' ? 'open.again' : 'open.uploads')],
    close: [
      t(phase === 'draft' ? 'close.draft' : 'close.uploads'),
      t(questionsReleased ? 'close.next' : 'close.embargo'),
    ],
  };

  return (
    <>
      {phase !== 'open' && (
        <Button variant="default" onClick={() => ask('open')}>
          {t(phase === 'closed' && questionsReleased ? 'open.reopen' : 'open.button')}
        </Button>
      )}
      {phase !== 'closed' && (
        <Button variant="default" onClick={() => ask('close')}>
          {t('close.button')}
        </Button>
      )}
      <ConfirmDialog
        opened={confirming && !needsConsent(change.error)}
        title={t(`${move}.title`, { title: task.title })}
        confirmLabel={t(`${move}.confirm`)}
        danger={move === 'open' && !questionsReleased}
        loading={change.isPending || overview.isFetching}
        error={change.error}
        onConfirm={() => change.mutate(false)}
        onClose={() => setConfirming(false)}
      >
        <Stack gap="xs">
          {taskOverview && <PhaseWarnings move={move} overview={taskOverview} />}
          {consequences[move].map((sentence) => (
            <Text key={sentence}>{sentence}</Text>
          ))}
        </Stack>
      </ConfirmDialog>
      {confirming && (
        <ConsentDialog
          error={change.error}
          onConfirm={() => change.mutate(true)}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
