import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../api/client';
import { ConfirmDialog } from './ConfirmDialog';
import { ErrorAlert } from './ErrorAlert';
import { Bullets } from './text';
import type { Action } from './use-action';

export function needsConsent(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === 'needs-confirmation';
}

/** Why a request was refused. If the server only wants a confirmation, a dialog lists the consequences and asks. */
export function ActionError({ action: { error, confirm, reset } }: { action: Action }): ReactElement {
  const { t } = useTranslation();
  if (!needsConsent(error) || !confirm) return <ErrorAlert error={error} />;
  return (
    <ConfirmDialog
      opened
      title={t('consent.title')}
      confirmLabel={t('consent.confirm')}
      onConfirm={confirm}
      onClose={reset}
    >
      <Bullets size="md" spacing="xs" items={error.consequences ?? []} />
    </ConfirmDialog>
  );
}
