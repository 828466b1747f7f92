import { Button, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert, needsConsent } from '../base/ui';

interface Props {
  label: string;
  mutation: { error: unknown; isPending: boolean };
  danger?: boolean;
  onCancel: () => void;
}

/** The foot of a dialog's form. */
export function FormButtons({ label, mutation, danger, onCancel }: Props): ReactElement {
  const { t } = useTranslation();
  return (
    <>
      {!needsConsent(mutation.error) && <ErrorAlert error={mutation.error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          {t('cancel')}
        </Button>
        <Button type="submit" color={danger ? 'red' : undefined} loading={mutation.isPending}>
          {label}
        </Button>
      </Group>
    </>
  );
}
