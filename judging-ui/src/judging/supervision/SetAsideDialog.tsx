import { Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { FormDialog, notifySuccess, useAction } from '../../base/ui';

interface Props {
  title: string;
  label: string;
  effect: string;
  act: (request: Schemas['SetAsideReason']) => Promise<Schemas['SetAside']>;
  onClose: () => void;
  /** Further fields, and whether they are filled in. */
  children?: ReactNode;
  isValid?: () => boolean;
}

/** Confirms a setting aside of labels, which needs a reason. */
export function SetAsideDialog({ title, label, effect, act, onClose, children, isValid }: Props): ReactElement {
  const { t } = useTranslation('supervision');
  const form = useForm({ initialValues: { reason: '' }, validate: { reason: isNotEmpty(t('reasonNeeded')) } });
  const control = useAction(
    (reason: string, confirm) => act({ reason, confirm }),
    ({ labels }) => {
      onClose();
      notifySuccess(t('setAside', { count: labels }));
    },
  );
  const submit = form.onSubmit(({ reason }) => {
    if (isValid?.() ?? true) control.mutate(reason);
  });
  return (
    <FormDialog
      noValidate
      title={title}
      action={control}
      label={label}
      button={{ color: 'red' }}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text>{effect}</Text>
      {children}
      <TextInput
        label={t('reason')}
        description={t('reasonHelp')}
        required
        maxLength={1000}
        data-autofocus
        {...form.getInputProps('reason')}
      />
    </FormDialog>
  );
}
