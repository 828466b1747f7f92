import { Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { FormDialog, notifySuccess, required, useAction } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { type ListedQuestion, TASK_ROUTE } from './queries';

export function ReportDialog({ question, onClose }: { question: ListedQuestion; onClose: () => void }): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, path } = useTask();
  const form = useForm({ initialValues: { message: '' }, validate: { message: required } });
  const send = useAction(
    (message: string) =>
      unwrap(
        api.POST(`${TASK_ROUTE}/question-reports`, { params: { path }, body: { question: question.id, message } }),
      ),
    () => {
      notifySuccess(t('report.sent'));
      onClose();
    },
  );
  return (
    <FormDialog
      noValidate
      title={t('report.title', { id: question.id })}
      action={send}
      label={t('report.send')}
      onSubmit={form.onSubmit(({ message }) => send.mutate(message))}
      onClose={onClose}
    >
      <Text lang={campaign.language}>{question.text}</Text>
      <Textarea
        label={t('report.message')}
        description={t('report.private')}
        required
        autosize
        minRows={3}
        data-autofocus
        {...form.getInputProps('message')}
      />
    </FormDialog>
  );
}
