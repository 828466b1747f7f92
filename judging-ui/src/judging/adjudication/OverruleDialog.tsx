import { TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Action, FormDialog } from '../../base/ui';
import { useTitles } from '../../kinds/scales';

interface Props {
  text?: string;
  label: string;
  /** The request that sends the decision, unless the screen's queue does. */
  action?: Action;
  onReason: (reason: string) => void;
  onClose: () => void;
}

const NO_REQUEST: Action = { isPending: false, error: null, reset: () => undefined };

export function OverruleDialog({ text, label, action = NO_REQUEST, onReason, onClose }: Props): ReactElement {
  const { t } = useTranslation('adjudication');
  const { ofLabel } = useTitles();
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={t('overrule.title', { label: ofLabel(label) })}
      label={t('overrule.submit')}
      action={action}
      onSubmit={() => reason.trim() && !action.isPending && onReason(reason)}
      onClose={onClose}
    >
      {text && <q>{text}</q>}
      <TextInput
        autoFocus
        data-autofocus
        required
        maxLength={2000}
        label={t('overrule.reason')}
        description={t('overrule.kept')}
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
