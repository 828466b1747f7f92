import { Text, Textarea } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { ActionDialog, ConflictAlert, FormDialog, required, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { useQuestionFieldNames } from './field-names';
import { type ListedQuestion, TASK_ROUTE, notifySaved } from './queries';

interface Props {
  question: ListedQuestion;
  onClose: () => void;
}

/** Withdraws a question, or restores it if it is withdrawn. */
export function WithdrawalDialog({ question, onClose }: Props): ReactElement {
  const { t } = useTranslation('questions');
  const { task, path } = useTask();
  const [action] = useState<'restore' | 'withdraw'>(question.withdrawn ? 'restore' : 'withdraw');
  const nameField = useQuestionFieldNames();
  // As the dialog opened: a colleague who withdraws the question meanwhile must not have their reason replaced.
  const [stored] = useState({ withdrawn: question.withdrawn ?? null });
  const { form, ...saving } = useEdit({
    stored,
    formOf: () => ({ reason: '' }),
    fieldsOf: ({ reason }) => ({ withdrawn: reason }),
    validate: action === 'withdraw' ? { reason: required } : {},
    send: (body) =>
      unwrap(
        api.PATCH(`${TASK_ROUTE}/questions/{question}`, {
          params: { path: { ...path, question: question.id } },
          body: action === 'withdraw' ? body : { withdrawn: null, confirm: body.confirm },
        }),
      ),
    onSaved(outcome) {
      notifySaved(outcome);
      onClose();
    },
  });
  return (
    <FormDialog
      noValidate
      title={t(`${action}.title`, { id: question.id })}
      action={saving}
      label={t(`${action}.button`)}
      button={{ color: action === 'withdraw' ? 'red' : undefined }}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <Text>{t(`${action}.effect`)}</Text>
      {action === 'withdraw' && (
        <Textarea
          label={t('withdraw.reason')}
          description={task.timeline.questionsReleased && t('withdraw.announced')}
          required
          autosize
          minRows={2}
          data-autofocus
          {...form.getInputProps('reason')}
        />
      )}
      <ConflictAlert saving={saving} nameField={nameField} />
    </FormDialog>
  );
}

export function DeleteDialog({ question, onClose }: Props): ReactElement {
  const { t } = useTranslation('questions');
  const { path } = useTask();
  async function remove(confirm: boolean): Promise<void> {
    const params = { path: { ...path, question: question.id }, query: { confirm: `${confirm}` as const } };
    notifySaved(await unwrap(api.DELETE(`${TASK_ROUTE}/questions/{question}`, { params })));
  }

  return (
    <ActionDialog
      danger
      title={t('delete.title', { id: question.id })}
      label={t('delete.button')}
      act={remove}
      onClose={onClose}
    >
      {t('delete.effect')}
    </ActionDialog>
  );
}
