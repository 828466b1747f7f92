import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { ConfirmDialog } from '../../base/shared/ConfirmDialog';

interface Props {
  label: string;
  /** The label with the row's name, for the dialog and for screen readers. */
  title: string;
  danger?: boolean;
  act: () => Promise<unknown>;
  children: ReactNode;
}

/** A button in a table's row, which says what it will do before doing it. */
export function RowAction({ label, title, danger, act, children }: Props): ReactElement {
  const [opened, setOpened] = useState(false);
  const action = useMutation({ mutationFn: act, onSuccess: () => setOpened(false) });
  function open(): void {
    action.reset();
    setOpened(true);
  }
  return (
    <>
      <Button variant="subtle" color={danger ? 'red' : undefined} size="compact-sm" aria-label={title} onClick={open}>
        {label}
      </Button>
      <ConfirmDialog
        opened={opened}
        title={title}
        confirmLabel={label}
        danger={danger}
        loading={action.isPending}
        error={action.error}
        onConfirm={() => action.mutate()}
        onClose={() => setOpened(false)}
      >
        {children}
      </ConfirmDialog>
    </>
  );
}
