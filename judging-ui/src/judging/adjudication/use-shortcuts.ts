import { keyName } from '../logic/keymap';
import { useKeys } from '../screen/use-keys';

/** By key name, as the judging screen reads keys. */
export type Shortcuts = Record<string, (() => void) | false | undefined>;

export function useShortcuts(shortcuts: Shortcuts): void {
  function commandFor(event: KeyboardEvent, target: Element): (() => void) | null {
    // A panel that is opening has no focus yet, and what is typed for it must decide nothing.
    const isTaken =
      document.querySelector('[data-takes-keys]') || (event.key === 'Enter' && target.closest('a, button'));
    // A key that is held down must not decide items unseen.
    const isHeld = event.repeat && !/^(Arrow|Page)/.test(event.key);
    if (isTaken || isHeld || event.ctrlKey || event.altKey || event.metaKey) return null;
    return shortcuts[keyName(event)] || null;
  }
  useKeys(true, commandFor, (run) => run());
}

export function moves(move: (by: 1 | -1) => void): Shortcuts {
  const down = (): void => move(1);
  const up = (): void => move(-1);
  return { ArrowDown: down, J: down, ArrowUp: up, K: up };
}
