import { Button, type ButtonProps, Fieldset, Group, type ModalProps, Stack } from '@mantine/core';
import type { ReactElement, ReactNode, SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { ActionError, needsConsent } from './ActionError';
import { useArchived } from './archived';
import { Dialog } from './Dialog';
import type { Action } from './use-action';

interface Props {
  action: Action;
  /** The words on the submit button. */
  label: string;
  button?: ButtonProps;
  /** For a form that words its own messages about its fields. */
  noValidate?: boolean;
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  onCancel?: () => void;
  children: ReactNode;
}

/** Fields, then the server's refusal, then the button. In an archived campaign, the fields can only be read. */
export function Form({ action, label, button, noValidate, onSubmit, onCancel, children }: Props): ReactElement {
  const { t } = useTranslation();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    onSubmit(event);
  }

  if (useArchived()) {
    return (
      <Fieldset disabled variant="unstyled" miw={0}>
        <Stack>{children}</Stack>
      </Fieldset>
    );
  }
  return (
    <form noValidate={noValidate} onSubmit={submit}>
      <Stack>
        {children}
        <ActionError action={action} />
        <Group justify={onCancel && 'flex-end'} gap="xs">
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              {t('cancel')}
            </Button>
          )}
          <Button type="submit" loading={action.isPending} {...button}>
            {label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

interface DialogProps extends Omit<Props, 'action' | 'onCancel'>, Pick<ModalProps, 'size' | 'onClose'> {
  title: string;
  opened?: boolean;
  /** With `useEdit`'s `unsaved`, closing asks only if a value has changed. */
  action: Action & { unsaved?: boolean };
}

/** A form in a dialog. It steps aside while the server's request for a confirmation is shown. */
export function FormDialog({ title, opened = true, size, action, onClose, ...form }: DialogProps): ReactElement {
  const asking = needsConsent(action.error);
  const frame = { title, size, onClose, unsaved: action.unsaved };
  return (
    <>
      <Dialog {...frame} opened={opened && !asking} keepMounted={opened}>
        <Form {...form} action={asking ? { ...action, error: null } : action} onCancel={onClose} />
      </Dialog>
      {asking && <ActionError action={action} />}
    </>
  );
}
