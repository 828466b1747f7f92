import type { Row } from '../logic/rows';

const rowElement = (key: string): HTMLElement | null => document.getElementById(`row-${key}`);

/** A passage is read in its extract, so the two are only seen together. */
function boxOf(element: HTMLElement): { top: number; bottom: number } {
  const { top } = (element.closest('.extract') ?? element).getBoundingClientRect();
  return { top, bottom: element.getBoundingClientRect().bottom };
}

/** Whether the whole of a row is on the screen. */
export function inSight({ key }: Row): boolean {
  const element = rowElement(key);
  const frame = element?.closest('.item-list')?.getBoundingClientRect();
  if (!element || !frame) return false;
  const { top, bottom } = boxOf(element);
  return top >= Math.max(frame.top, 0) - 1 && bottom <= Math.min(frame.bottom, window.innerHeight) + 1;
}

/** Scrolls as little as it takes to show the cursor's row and as many as possible of the marked ones. */
export function bringIntoSight(list: HTMLElement, cursor: string, marked: Iterable<string>): void {
  const [own, ...others] = [cursor, ...marked].flatMap((key) => rowElement(key) ?? []).map(boxOf);
  if (!own) return;
  const frame = list.getBoundingClientRect();
  const bottom = Math.max(own.bottom, ...others.map((box) => box.bottom));
  const top = Math.max(
    Math.min(own.top, ...others.map((box) => box.top)),
    Math.min(own.top, own.bottom - frame.height + 4),
  );
  const margin = Math.max(2, Math.min(frame.height / 6, (frame.height - (bottom - top)) / 2));
  const down = Math.max(0, bottom + margin - frame.bottom);
  list.scrollBy(0, Math.min(down, top - margin - frame.top));
}
