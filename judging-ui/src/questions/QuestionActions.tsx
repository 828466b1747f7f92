import { Group } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ButtonLink, ConfirmButton, RowButton, useUrlFilters } from '../base/ui';
import { isJudged, organizes, useTask } from '../campaigns/scope';
import { corpusPage } from '../corpus/queries';
import { isInForce, useRuns } from '../runs/queries';
import { ReopenDialog } from '../judging/supervision/ReopenDialog';
import { type ListedQuestion, notifySaved, TASK_ROUTE } from './queries';
import { ReportDialog } from './ReportDialog';
import { WithdrawalDialog } from './WithdrawalDialog';

/** The buttons of a question's row: an organizer's, or a team's. */
export function QuestionActions({ question }: { question: ListedQuestion }): ReactElement {
  const { t } = useTranslation(['questions', 'supervision']);
  const { task, path } = useTask();
  const url = useUrlFilters<'edit'>();
  const [dialog, setDialog] = useState<'withdraw' | 'report' | 'reopen' | null>(null);
  const close = (): void => setDialog(null);
  const { id, text, withdrawn } = question;
  const lookUp = corpusPage(path, { q: text, question: id });
  const mayReopen = task.timeline.questionsReleased && isJudged(task) && !withdrawn;
  const action = (label: string, onClick: () => void): ReactElement => (
    <RowButton name={`${label} ${id}`} onClick={onClick}>
      {label}
    </RowButton>
  );

  return (
    <Group gap={0} wrap="nowrap" w="max-content">
      {organizes(task) ? (
        <>
          {action(t('edit'), () => url.set({ edit: id }))}
          {task.hasCorpus && (
            <ButtonLink to={lookUp} variant="subtle" size="compact-sm" aria-label={`${t('lookUp')} ${id}`}>
              {t('lookUp')}
            </ButtonLink>
          )}
          {action(t(withdrawn ? 'restore.button' : 'withdraw.button'), () => setDialog('withdraw'))}
          {mayReopen && action(t('supervision:reopen.button'), () => setDialog('reopen'))}
          <DeleteButton id={id} />
        </>
      ) : (
        !withdrawn && action(t('report.button'), () => setDialog('report'))
      )}
      {dialog === 'withdraw' && <WithdrawalDialog question={question} onClose={close} />}
      {dialog === 'reopen' && <ReopenDialog id={id} onClose={close} />}
      {dialog === 'report' && <ReportDialog question={question} onClose={close} />}
    </Group>
  );
}

function DeleteButton({ id }: { id: string }): ReactElement | null {
  const { t } = useTranslation('questions');
  const { path } = useTask();
  const runs = useRuns();
  // Once a task has runs, its questions can only be withdrawn.
  if (runs.isPending || runs.data?.some(isInForce)) return null;

  async function remove(confirm: boolean): Promise<void> {
    const params = { path: { ...path, question: id }, query: { confirm: `${confirm}` as const } };
    notifySaved(await unwrap(api.DELETE(`${TASK_ROUTE}/questions/{question}`, { params })));
  }

  const look = { variant: 'subtle', size: 'compact-sm', 'aria-label': `${t('delete.button')} ${id}` };
  return (
    <ConfirmButton danger label={t('delete.button')} title={t('delete.title', { id })} button={look} act={remove}>
      {t('delete.effect')}
    </ConfirmButton>
  );
}
