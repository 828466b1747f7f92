import { TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

export function ReasonField({ value, onChange }: { value: string; onChange: (reason: string) => void }): ReactElement {
  const { t } = useTranslation('schedule');
  return (
    <TextInput
      label={t('reason')}
      required
      maxLength={500}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
