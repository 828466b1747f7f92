import { useEffectEvent, useLayoutEffect } from 'react';

/** What keeps the keys for itself while it has the focus. */
const TAKES_KEYS = 'input:not([type="radio"], [type="checkbox"]), textarea, select, [role="menu"], [role="dialog"]';

export function useKeys<Command>(
  enabled: boolean,
  commandFor: (event: KeyboardEvent, target: Element) => Command | null,
  run: (command: Command) => void,
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const command = enabled && !target.closest(TAKES_KEYS) ? commandFor(event, target) : null;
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
