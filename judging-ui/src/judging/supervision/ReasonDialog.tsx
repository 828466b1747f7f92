import { Stack, Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { FormButtons } from '../../questions/FormButtons';
import { ConsentDialog } from '../../base/shared/ConsentDialog';
import { Dialog } from '../../base/shared/Dialog';
import { useControl } from './queries';

interface Props {
  title: string;
  button: string;
  effect: string;
  /** Resolves to the words that tell what was done. */
  act: (request: Schemas['SetAsideReason']) => Promise<string>;
  onClose: () => void;
  /** Further fields, and whether they are filled in. */
  children?: ReactNode;
  isValid?: () => boolean;
}

/** Confirms a setting aside of labels, which needs a reason. */
export function ReasonDialog({ title, button, effect, act, onClose, children, isValid }: Props): ReactElement {
  const { t } = useTranslation('supervision');
  const form = useForm({ initialValues: { reason: '' }, validate: { reason: isNotEmpty(t('reasonNeeded')) } });
  const control = useControl(act, onClose);
  const submit = form.onSubmit(({ reason }) => {
    if (isValid?.() ?? true) control.mutate({ reason });
  });
  return (
    <Dialog opened title={title} onClose={onClose}>
      <form noValidate onSubmit={submit}>
        <Stack>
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
          <FormButtons label={button} danger mutation={control} onCancel={onClose} />
        </Stack>
      </form>
      <ConsentDialog
        error={control.error}
        onConfirm={() => control.mutate({ reason: form.values.reason, confirm: true })}
        onClose={control.reset}
      />
    </Dialog>
  );
}
