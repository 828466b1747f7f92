import { List } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../api/client';
import { ConfirmDialog } from './ConfirmDialog';

export function needsConsent(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === 'needs-confirmation';
}

interface Props {
  /** A mutation's error: the dialog opens when the server asks for a confirmation. */
  error: unknown;
  /** Sends the same request again, with `confirm`. */
  onConfirm: () => void;
  onClose: () => void;
}

export function ConsentDialog({ error, onConfirm, onClose }: Props): ReactElement | null {
  const { t } = useTranslation();
  if (!needsConsent(error)) return null;
  return (
    <ConfirmDialog
      opened
      title={t('consent.title')}
      confirmLabel={t('consent.confirm')}
      onConfirm={onConfirm}
      onClose={onClose}
    >
      <List spacing="xs">
        {error.consequences?.map((consequence) => (
          <List.Item key={consequence}>{consequence}</List.Item>
        ))}
      </List>
    </ConfirmDialog>
  );
}
