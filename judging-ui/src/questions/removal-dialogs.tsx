import { Stack, Text, Textarea } from '@mantine/core';
import { isNotEmpty } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../base/api/client';
import { useTask } from '../campaigns/scope';
import { ConfirmDialog } from '../base/shared/ConfirmDialog';
import { ConflictAlert } from '../base/shared/ConflictAlert';
import { ConsentDialog, needsConsent } from '../base/shared/ConsentDialog';
import { Dialog } from '../base/shared/Dialog';
import { useEdit } from '../base/shared/use-edit';
import { useQuestionFieldNames } from './field-names';
import { FormButtons } from './FormButtons';
import { type ListedQuestion, TASK_ROUTE, useQuestionSaving } from './queries';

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
    validate: action === 'withdraw' ? { reason: isNotEmpty(t('required')) } : {},
    send: (body) =>
      unwrap(
        api.PATCH(`${TASK_ROUTE}/questions/{question}`, {
          params: { path: { ...path, question: question.id } },
          body: action === 'withdraw' ? body : { withdrawn: null, confirm: body.confirm },
        }),
      ),
    ...useQuestionSaving(onClose),
  });
  return (
    <>
      <Dialog
        opened={!needsConsent(saving.error)}
        unsaved={form.values.reason !== ''}
        title={t(`${action}.title`, { id: question.id })}
        onClose={onClose}
      >
        <form noValidate onSubmit={saving.submit}>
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
            <ConflictAlert saving={saving} nameField={nameField} />
            <FormButtons
              label={t(`${action}.button`)}
              danger={action === 'withdraw'}
              mutation={saving}
              onCancel={onClose}
            />
          </Stack>
        </form>
      </Dialog>
      <ConsentDialog error={saving.error} onConfirm={saving.confirm} onClose={saving.reset} />
    </>
  );
}

export function DeleteDialog({ question, onClose }: Props): ReactElement {
  const { t } = useTranslation('questions');
  const { path } = useTask();
  const { refresh, onSaved } = useQuestionSaving(onClose);
  const remove = useMutation({
    mutationFn: (confirm: boolean) =>
      unwrap(
        api.DELETE(`${TASK_ROUTE}/questions/{question}`, {
          params: { path: { ...path, question: question.id }, query: { confirm: confirm ? 'true' : 'false' } },
        }),
      ),
    onSuccess: (outcome) => refresh().then(() => onSaved(outcome)),
  });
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
