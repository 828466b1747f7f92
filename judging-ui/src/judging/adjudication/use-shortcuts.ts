import { useEffectEvent, useLayoutEffect } from 'react';
import { keyName } from '../logic/keymap';

/** By key name, as the judging screen reads keys. */
export type Shortcuts = Record<string, (() => void) | false | undefined>;

/** Keys that belong to whatever has the focus. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  // A panel that is opening has no focus yet, and what is typed for it must decide nothing.
  if (document.querySelector('[data-takes-keys]')) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, [role="menu"], [role="dialog"]')) return true;
  return key === 'Enter' && target.closest('a, button') !== null;
}

export function useShortcuts(shortcuts: Shortcuts): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.altKey || event.metaKey || isTaken(event)) return;
    const run = shortcuts[keyName(event)];
    if (!run) return;
    event.preventDefault();
    // A key that is held down must not decide items unseen.
    if (!event.repeat || /^(Arrow|Page)/.test(event.key)) run();
  });
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

export function moves(move: (by: 1 | -1) => void): Shortcuts {
  const down = (): void => move(1);
  const up = (): void => move(-1);
  return { ArrowDown: down, J: down, ArrowUp: up, K: up };
}
