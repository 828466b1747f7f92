import { Button, Kbd } from '@mantine/core';
import type { ReactElement } from 'react';
import { useShortcuts } from './use-shortcuts';

interface Props {
  shortcut: string;
  onPress: () => void;
  disabled?: boolean;
  variant?: string;
  size?: string;
  color?: string;
  children: string;
}

/** A button that shows its key, and answers to it. */
export function ShortcutButton({ shortcut, onPress, variant = 'default', ...button }: Props): ReactElement {
  useShortcuts({ [shortcut]: !button.disabled && onPress });
  return (
    <Button
      {...button}
      variant={variant}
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
