import { Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FormDialog } from '../../base/ui';

interface Props {
  purpose: 'comment' | 'flag';
  initial?: string;
  onSubmit: (text: string) => Promise<void> | void;
  onClose: () => void;
}

/** A few words, typed and sent without leaving the keyboard. They stay in place if sending fails. */
export function TextDialog({ purpose, initial = '', onSubmit, onClose }: Props): ReactElement {
  const { t } = useTranslation('judging');
  const [text, setText] = useState(initial);
  const send = useMutation({
    mutationFn: async () => onSubmit(text.trim()),
    onSuccess: onClose,
    networkMode: 'always',
  });
  const ready = !send.isPending && (purpose === 'comment' || text.trim() !== '');

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (ready) send.mutate();
  }

  return (
    <FormDialog
      title={t(`${purpose}.title`)}
      action={send}
      label={t(`${purpose}.send`)}
      button={{ disabled: !ready }}
      onSubmit={() => send.mutate()}
      onClose={onClose}
    >
      <Textarea
        data-autofocus
        autoFocus
        label={t(`${purpose}.label`)}
        description={t(`${purpose}.help`)}
        rows={3}
        maxLength={2000}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </FormDialog>
  );
}
