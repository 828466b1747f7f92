import { Button, Kbd } from '@mantine/core';
import type { ReactElement } from 'react';
import { useArchived } from '../../base/ui';
import { useShortcuts } from './use-shortcuts';

interface Props {
  shortcut: string;
  onPress: () => void;
  disabled?: boolean;
  /** It changes nothing, so it also works in an archived campaign. */
  onlyReads?: boolean;
  variant?: string;
  size?: string;
  color?: string;
  children: string;
}

/** A button that shows its key, and answers to it. */
export function ShortcutButton({ shortcut, onPress, onlyReads, variant = 'default', ...button }: Props): ReactElement {
  const disabled = (useArchived() && !onlyReads) || button.disabled;
  useShortcuts({ [shortcut]: !disabled && onPress });
  return (
    <Button
      {...button}
      variant={variant}
      disabled={disabled}
      px="xs"
      aria-keyshortcuts={shortcut}
      leftSection={
        <Kbd size="xs" aria-hidden>
          {{ Backspace: '⌫', Enter: '↵', Escape: 'Esc' }[shortcut] ?? shortcut}
        </Kbd>
      }
      // A clicked button would otherwise keep the focus, and Enter with it.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onPress}
    />
  );
}
