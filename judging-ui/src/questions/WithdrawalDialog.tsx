import { Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ConflictAlert, FormDialog, required, TextBox, useEdit } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { useQuestionFieldNames } from './field-names';
import { editQuestion, type ListedQuestion, notifySaved } from './queries';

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
      editQuestion(path, question.id, action === 'withdraw' ? body : { withdrawn: null, confirm: body.confirm }),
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
        <TextBox
          label={t('withdraw.reason')}
          description={task.timeline.questionsReleased && t('withdraw.announced')}
          required
          data-autofocus
          {...form.getInputProps('reason')}
        />
      )}
      <ConflictAlert saving={saving} nameField={nameField} />
    </FormDialog>
  );
}
