import { useLayoutEffect, useRef } from 'react';
import { SECOND_PRESS_MS } from '../../../judging/logic/pace';

/** The command that has just finished a question. It outlives that question's form. */
let finishing: string | null = null;

export function noteFinishing(command: object | null): void {
  finishing = command && JSON.stringify(command);
}

/** Tells a double press, or a double click, on the last question's last item: it must not label this one unseen. */
export function useRepeatGuard(): (command: object) => boolean {
  const shownAt = useRef(0);
  useLayoutEffect(() => void (shownAt.current = performance.now()), []);
  return (command) => {
    const isRepeat = finishing === JSON.stringify(command) && performance.now() - shownAt.current < SECOND_PRESS_MS;
    if (!isRepeat) noteFinishing(null);
    return isRepeat;
  };
}
