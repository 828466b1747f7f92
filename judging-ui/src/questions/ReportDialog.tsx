import { Stack, Text, Textarea } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { taskKey, useTask } from '../campaigns/scope';
import { Dialog } from '../base/shared/Dialog';
import { notifySuccess } from '../base/shared/notify';
import { FormButtons } from './FormButtons';
import { type ListedQuestion, TASK_ROUTE } from './queries';

export function ReportDialog({ question, onClose }: { question: ListedQuestion; onClose: () => void }): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, path } = useTask();
  const queryClient = useQueryClient();
  const form = useForm({ initialValues: { message: '' }, validate: { message: isNotEmpty(t('required')) } });
  const send = useMutation({
    mutationFn: (message: string) =>
      unwrap(
        api.POST(`${TASK_ROUTE}/question-reports`, { params: { path }, body: { question: question.id, message } }),
      ),
    onSuccess: async () => {
      await queryClient.invalidateQueries({ queryKey: [...taskKey(path), 'question-reports'] });
      notifySuccess(t('report.sent'));
      onClose();
    },
  });
  return (
    <Dialog opened title={t('report.title', { id: question.id })} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit(({ message }) => send.mutate(message))}>
        <Stack>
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
          <FormButtons label={t('report.send')} mutation={send} onCancel={onClose} />
        </Stack>
      </form>
    </Dialog>
  );
}
