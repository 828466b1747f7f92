import { Stack, Text, Textarea } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { useTask } from '../campaigns/scope';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { ConsentDialog, needsConsent } from '../shared/ConsentDialog';
import { Dialog } from '../shared/Dialog';
import { FormButtons } from './FormButtons';
import { type ListedQuestion, TASK_ROUTE, useQuestionEdit } from './queries';

interface Props {
  question: ListedQuestion;
  onClose: () => void;
}

/** Withdraws a question, or restores it if it is withdrawn. */
export function WithdrawalDialog({ question, onClose }: Props): ReactElement {
  const { t } = useTranslation('questions');
  const { task, path } = useTask();
  const [action] = useState<'restore' | 'withdraw'>(question.withdrawn ? 'restore' : 'withdraw');
  const form = useForm({
    initialValues: { reason: '' },
    validate: action === 'withdraw' ? { reason: isNotEmpty(t('required')) } : {},
  });
  const save = useQuestionEdit(
    (confirm) =>
      unwrap(
        api.PATCH(`${TASK_ROUTE}/questions/{question}`, {
          params: { path: { ...path, question: question.id } },
          body: { withdrawn: action === 'withdraw' ? form.values.reason : null, confirm },
        }),
      ),
    onClose,
  );
  return (
    <>
      <Dialog opened={!needsConsent(save.error)} title={t(`${action}.title`, { id: question.id })} onClose={onClose}>
        <form noValidate onSubmit={form.onSubmit(() => save.mutate(false))}>
          <Stack>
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
            <FormButtons
              label={t(`${action}.button`)}
              danger={action === 'withdraw'}
              mutation={save}
              onCancel={onClose}
            />
          </Stack>
        </form>
      </Dialog>
      <ConsentDialog error={save.error} onConfirm={() => save.mutate(true)} onClose={save.reset} />
    </>
  );
}

export function DeleteDialog({ question, onClose }: Props): ReactElement {
  const { t } = useTranslation('questions');
  const { path } = useTask();
  const remove = useQuestionEdit(
    (confirm) =>
      unwrap(
        api.DELETE(`${TASK_ROUTE}/questions/{question}`, {
          params: { path: { ...path, question: question.id }, query: { confirm: confirm ? 'true' : 'false' } },
        }),
      ),
    onClose,
  );
  if (needsConsent(remove.error)) {
    return <ConsentDialog error={remove.error} onConfirm={() => remove.mutate(true)} onClose={onClose} />;
  }
  return (
    <ConfirmDialog
      opened
      danger
      title={t('delete.title', { id: question.id })}
      confirmLabel={t('delete.button')}
      loading={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate(false)}
      onClose={onClose}
    >
      {t('delete.effect')}
    </ConfirmDialog>
  );
}
