import { Button, type ButtonProps, type ElementProps, Kbd } from '@mantine/core';
import i18next from 'i18next';
import type { MouseEvent, ReactElement } from 'react';

export interface KeyButtonProps extends ButtonProps, ElementProps<'button', keyof ButtonProps> {
  /** The name of its key. */
  shortcut: string;
  /** Makes it a toggle. */
  pressed?: boolean;
}

const SIGNS: Record<string, string> = { Backspace: '⌫', Enter: '↵', ArrowLeft: '←', ArrowRight: '→' };

/** A button that shows the key which does the same. */
export function KeyButton({ shortcut, pressed, ...button }: KeyButtonProps): ReactElement {
  return (
    <Button
      variant={pressed ? 'filled' : 'subtle'}
      size="compact-sm"
      px={6}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      leftSection={
        <Kbd size="xs" aria-hidden>
          {shortcut === 'Escape' ? i18next.t('judging:keys.escape') : (SIGNS[shortcut] ?? shortcut)}
        </Kbd>
      }
      {...button}
    />
  );
}

/** For `onMouseDown`: a clicked button would otherwise keep the focus, and Enter with it. */
export const takeNoFocus = (event: MouseEvent): void => event.preventDefault();
