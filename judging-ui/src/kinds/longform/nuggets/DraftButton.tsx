import { Button } from '@mantine/core';
import { BotIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../../base/api/client';
import { FormDialog, Hint, notifySuccess, refreshPage, useArchived, useJob } from '../../../base/ui';
import { ModelChoice, type OfferedModel, useModelChoice } from '../../../campaigns/endpoints/ModelChoice';
import { useTask } from '../../../campaigns/scope';
import { NUGGETS } from './queries';

/** For one question, or for all those that have no nuggets. It is there only if the operator has named an endpoint. */
export function DraftButton({ question }: { question?: string }): ReactElement | null {
  const { t } = useTranslation('nuggets');
  const { path } = useTask();
  const isArchived = useArchived();
  const [opened, setOpened] = useState(false);
  const choice = useModelChoice();
  const drafting = useJob(
    ({ endpoint, model }: OfferedModel, confirm) =>
      unwrap(api.POST(`${NUGGETS}/drafts`, { params: { path }, body: { endpoint, model, question, confirm } })),
    ({ changes }) => {
      setOpened(false);
      notifySuccess(changes.join(' '));
    },
  );
  const { chosen } = choice;
  const { progress } = drafting;
  if (!chosen || isArchived) return null;

  function close(): void {
    setOpened(false);
    if (!drafting.isPending) drafting.reset();
    // Work that stopped half-way has left drafts too.
    void refreshPage();
  }

  return (
    <>
      <Button
        variant="default"
        size={question === undefined ? 'sm' : 'xs'}
        leftSection={<BotIcon size={14} aria-hidden />}
        onClick={() => setOpened(true)}
      >
        {t('drafts.ask')}
      </Button>
      <FormDialog
        title={t('drafts.ask')}
        label={t('drafts.start')}
        opened={opened}
        action={drafting}
        onSubmit={() => drafting.mutate(chosen)}
        onClose={close}
      >
        <Hint>{t(question === undefined ? 'drafts.helpAll' : 'drafts.helpOne')}</Hint>
        <ModelChoice choice={choice} />
        {drafting.isPending && question === undefined && progress && (
          <Hint role="status">{t('drafts.progress', { done: progress.done, total: progress.total ?? 0 })}</Hint>
        )}
      </FormDialog>
    </>
  );
}
