import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { FormDialog, notifySuccess, required, TextBox, useAction } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { type ListedQuestion, TASK_ROUTE } from './queries';
import { QuestionImage } from './QuestionImage';

export function ReportDialog({ question, onClose }: { question: ListedQuestion; onClose: () => void }): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, path } = useTask();
  const form = useForm({ initialValues: { message: '' }, validate: { message: required } });
  const body = { question: question.id, message: form.values.message };
  async function report(): Promise<void> {
    await unwrap(api.POST(`${TASK_ROUTE}/question-reports`, { params: { path }, body }));
    notifySuccess(t('report.sent'));
  }
  const send = useAction(report, onClose);
  return (
    <FormDialog
      noValidate
      title={t('report.title', { id: question.id })}
      action={send}
      label={t('report.send')}
      onSubmit={form.onSubmit(() => send.mutate())}
      onClose={onClose}
    >
      <Text lang={campaign.language}>{question.text}</Text>
      <QuestionImage task={path.task} question={question.id} />
      <TextBox
        label={t('report.message')}
        description={t('report.private')}
        required
        data-autofocus
        {...form.getInputProps('message')}
      />
    </FormDialog>
  );
}
