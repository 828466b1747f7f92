import { useLayoutEffect, useRef } from 'react';
import { SECOND_PRESS_MS } from '../logic/pace';

export interface RepeatGuard {
  /** Notes the command that has just finished a question. */
  finished: (command: object) => void;
  /** Whether a command is only that one again, before the next question could be read. */
  isRepeat: (command: object) => boolean;
}

/** Keeps a double press, or a double click, on a question's last item from labelling the next question unseen. */
export function useRepeatGuard(shownQuestion: string | null): RepeatGuard {
  const finishing = useRef<string | null>(null);
  const shownAt = useRef(0);
  useLayoutEffect(() => void (shownAt.current = performance.now()), [shownQuestion]);
  return {
    finished(command) {
      finishing.current = JSON.stringify(command);
    },
    isRepeat(command) {
      if (finishing.current === JSON.stringify(command) && performance.now() - shownAt.current < SECOND_PRESS_MS) {
        return true;
      }
      finishing.current = null;
      return false;
    },
  };
}
