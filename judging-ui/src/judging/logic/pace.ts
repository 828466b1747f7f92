/** A longer wait between two labels is a break, not work. */
const LONGEST_THOUGHT_MS = 90_000;

/** The same key again, this soon after a new question appears, is a slip of the finger: nobody reads so fast. */
export const SECOND_PRESS_MS = 500;

/** The time that each of the items labelled by one key press is said to have taken. */
export function timePerItem(elapsed: number, items: number): number {
  return Math.round(Math.min(Math.max(0, elapsed), LONGEST_THOUGHT_MS) / items);
}

export function timeLeft(remaining: number, secondsPerItem: number): { hours: number; minutes: number } {
  const minutes = Math.max(1, Math.round((remaining * secondsPerItem) / 60));
  return { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
}
