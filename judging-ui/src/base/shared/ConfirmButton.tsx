import { Button, type ButtonProps } from '@mantine/core';
import { type AriaAttributes, type ReactElement, type ReactNode, useState } from 'react';
import { ActionError, needsConsent } from './ActionError';
import { useArchived } from './archived';
import { ConfirmDialog } from './ConfirmDialog';
import { useAction } from './use-action';

interface DialogProps {
  title: string;
  /** Names the action ("Delete"). */
  label: string;
  danger?: boolean;
  /** `confirm` is true once the user has agreed to what the server warned of. */
  act: (confirm: boolean) => Promise<unknown>;
  opened?: boolean;
  onClose: () => void;
  /** What the action will do. */
  children: ReactNode;
}

/** Says what an action will do, does it on request, and closes once the page has been loaded again. */
export function ActionDialog({ label, act, opened = true, onClose, ...dialog }: DialogProps): ReactElement {
  const action = useAction((_: void, confirm) => act(confirm), onClose);
  const asking = needsConsent(action.error);

  function close(): void {
    action.reset();
    onClose();
  }

  return (
    <>
      <ConfirmDialog
        {...dialog}
        opened={opened && !asking}
        confirmLabel={label}
        loading={action.isPending}
        error={asking ? null : action.error}
        onConfirm={() => action.mutate()}
        onClose={close}
      />
      {asking && <ActionError action={{ ...action, reset: close }} />}
    </>
  );
}

interface Props extends Omit<DialogProps, 'opened' | 'onClose'> {
  /** For the dialog, where `label` would not do. */
  confirmLabel?: string;
  /** Without it, the button is a row's, and screen readers hear `title`, which names the row. */
  button?: ButtonProps & AriaAttributes;
}

/** A button that opens an `ActionDialog`. */
export function ConfirmButton({ label, confirmLabel = label, button, ...dialog }: Props): ReactElement | null {
  const [opened, setOpened] = useState(false);
  if (useArchived()) return null;
  const color = dialog.danger ? 'red' : undefined;
  const look = button ?? { variant: 'subtle', size: 'compact-sm', color, 'aria-label': dialog.title };
  return (
    <>
      <Button {...look} onClick={() => setOpened(true)}>
        {label}
      </Button>
      <ActionDialog {...dialog} label={confirmLabel} opened={opened} onClose={() => setOpened(false)} />
    </>
  );
}

interface RowButtonProps extends ButtonProps {
  /** The button's words with the row's name, for screen readers. */
  name?: string;
  onClick: () => void;
}

/** A small button in a table's row, which changes something or opens a form. */
export function RowButton({ name, ...button }: RowButtonProps): ReactElement | null {
  return useArchived() ? null : <Button variant="subtle" size="compact-sm" aria-label={name} {...button} />;
}
