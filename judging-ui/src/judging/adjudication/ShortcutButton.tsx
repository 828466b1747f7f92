import type { ReactElement } from 'react';
import { useArchived } from '../../base/ui';
import { KeyButton, type KeyButtonProps, takeNoFocus } from '../screen/KeyButton';
import { useShortcuts } from './use-shortcuts';

interface Props extends KeyButtonProps {
  onClick: () => void;
  /** It changes nothing, so it also works in an archived campaign. */
  onlyReads?: boolean;
}

/** A button that shows its key, and answers to it. */
export function ShortcutButton({ onlyReads, ...button }: Props): ReactElement {
  const disabled = (useArchived() && !onlyReads) || button.disabled;
  useShortcuts({ [button.shortcut]: !disabled && button.onClick });
  return <KeyButton variant="default" size="sm" px="xs" {...button} disabled={disabled} onMouseDown={takeNoFocus} />;
}
