import { useLayoutEffect, useRef } from 'react';
import { SECOND_PRESS_MS } from '../../judging/logic/pace';

/** Nobody reads an answer and its nuggets so fast. */
const SHORTEST_READING_MS = 1000;

/** The grade that has just brought something new to the screen. It outlives its question's form. */
let leading: string | null = null;

export interface SlipGuard {
  /** Something that the judge has not read is about to appear, after this grade if one led to it. */
  expect(grade?: string): void;
  /** The judge has acted on what is shown. */
  touch(): void;
  /** Whether this grade is the second of a double press. */
  isRepeat(grade: string): boolean;
  /** Whether it is too soon to confirm what is shown. */
  isUnread(): boolean;
}

/** Tells a slip of the finger from a decision. Each slip starts the wait again, so that drumming on a key labels nothing. */
export function useSlipGuard(): SlipGuard {
  const since = useRef(0);
  useLayoutEffect(() => void (since.current = performance.now()), []);

  function isWithin(milliseconds: number): boolean {
    const now = performance.now();
    if (now - since.current >= milliseconds) return false;
    since.current = now;
    return true;
  }

  return {
    expect(grade) {
      leading = grade ?? null;
      since.current = performance.now();
    },
    touch() {
      leading = null;
      since.current = -Infinity;
    },
    isRepeat: (grade) => grade === leading && isWithin(SECOND_PRESS_MS),
    isUnread: () => isWithin(SHORTEST_READING_MS),
  };
}
