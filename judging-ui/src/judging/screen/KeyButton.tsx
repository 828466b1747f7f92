import { Button, type ButtonProps, Kbd } from '@mantine/core';
import type { ReactElement } from 'react';

interface Props extends ButtonProps {
  shortcut: string;
  title?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  onClick: () => void;
}

export function KeyButton({ shortcut, pressed, ...button }: Props): ReactElement {
  return (
    <Button
      variant={pressed ? 'filled' : 'subtle'}
      size="compact-sm"
      px={6}
      aria-pressed={pressed}
      leftSection={
        <Kbd size="xs" aria-hidden>
          {shortcut}
        </Kbd>
      }
      {...button}
    />
  );
}
