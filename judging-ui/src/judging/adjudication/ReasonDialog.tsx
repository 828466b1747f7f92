import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog, ErrorAlert } from '../../base/ui';
import { useTitles } from '../../kinds/scales';

interface Props {
  text?: string;
  label: string;
  busy?: boolean;
  error?: unknown;
  onReason: (reason: string) => void;
  onClose: () => void;
}

export function ReasonDialog({ text, label, busy, error, onReason, onClose }: Props): ReactElement {
  const { t } = useTranslation('adjudication');
  const { ofLabel } = useTitles();
  const [reason, setReason] = useState('');
  return (
    <Dialog opened title={t('overrule.title', { label: ofLabel(label) })} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (reason.trim() && !busy) onReason(reason);
        }}
      >
        <Stack>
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
          <ErrorAlert error={error} />
          <Group justify="end">
            <Button type="submit" loading={busy}>
              {t('overrule.submit')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
