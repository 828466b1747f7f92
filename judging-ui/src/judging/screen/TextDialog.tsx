import { Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactElement, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Action, FormDialog } from '../../base/ui';
import { useTitles } from '../../kinds/scales';

interface Props {
  purpose: 'comment' | 'flag' | 'overrule';
  /** The label that an overruling gives. */
  label?: string;
  scale?: string;
  initial?: string;
  /** The page's request, if `onSubmit` only starts one. The page then closes the dialog. */
  action?: Action;
  onSubmit: (text: string) => Promise<void> | void;
  onClose: () => void;
  children?: ReactNode;
}

/** A few words, typed and sent without leaving the keyboard. They stay in place if sending fails. */
export function TextDialog(props: Props): ReactElement {
  const { purpose, label = '', scale, initial = '', action, onSubmit, onClose, children } = props;
  const { t } = useTranslation('judging');
  const { ofLabel } = useTitles();
  const [text, setText] = useState(initial);
  const send = useMutation({
    mutationFn: async () => onSubmit(text.trim()),
    onSuccess: action ? undefined : onClose,
    networkMode: 'always',
  });
  const request = action ?? send;
  const required = purpose !== 'comment';

  function submit(): void {
    if (!request.isPending && (!required || text.trim() !== '')) send.mutate();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  const title = purpose === 'overrule' ? t('overrule.title', { label: ofLabel(label, scale) }) : t(`${purpose}.title`);
  return (
    <FormDialog title={title} action={request} label={t(`${purpose}.send`)} onSubmit={submit} onClose={onClose}>
      {children}
      <Textarea
        data-autofocus
        autoFocus
        required={required}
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
