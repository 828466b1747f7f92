import type { ReactElement } from 'react';
import { ActionError, needsConsent } from './ActionError';

export { needsConsent };

interface Props {
  error: unknown;
  onConfirm: () => void;
  onClose: () => void;
}

export function ConsentDialog({ error, onConfirm, onClose }: Props): ReactElement | null {
  if (!needsConsent(error)) return null;
  return <ActionError action={{ error, isPending: false, confirm: onConfirm, reset: onClose }} />;
}
