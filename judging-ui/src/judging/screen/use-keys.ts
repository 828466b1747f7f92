import { useEffectEvent, useLayoutEffect } from 'react';
import { type Command, commandFor } from '../logic/keymap';

/** Keys that belong to whatever has the focus: a field, a menu, a dialog, or Enter on a button. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, [role="menu"], [role="dialog"]')) return true;
  return key === 'Enter' && target.closest('.class-picker button') !== null;
}

export function useKeys(enabled: boolean, choosingClass: boolean, run: (command: Command) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const command = enabled && !isTaken(event) ? commandFor(event, choosingClass) : null;
    if (!command) return;
    event.preventDefault();
    run(command);
  });
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
