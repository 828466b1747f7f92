import { type RefObject, useCallback, useEffect, useState } from 'react';

/** The blank under a text's last line, in pixels. */
const TEXT_MARGIN = 16;

/** Scrolls a pane to one of its elements, unless it is in view: the text should not move under the reader's eyes. */
export function reveal(pane: HTMLElement, element: Element): void {
  const frame = pane.getBoundingClientRect();
  const { top, bottom, height } = element.getBoundingClientRect();
  if (top >= frame.top && bottom <= frame.bottom) return;
  pane.scrollBy(0, top - frame.top - Math.max(0, (frame.height - height) / 3));
}

export function scrollText(area: HTMLElement | null, by: 1 | -1): void {
  const pane = area?.querySelector('.graded-body');
  pane?.scrollBy(0, 0.8 * by * pane.clientHeight);
}

export function scrollToRow(area: HTMLElement | null, id: string): void {
  area?.querySelector(`[data-row="${CSS.escape(id)}"]`)?.scrollIntoView({ block: 'start' });
}

/** Stands for the last line of a sheet's text, among the ids of what has been seen. */
export const endOfText = (firstRow: string | undefined): string => `end ${firstRow}`;

function inSight(area: HTMLElement | null): string[] {
  const list = area?.querySelector('.graded-rows');
  const body = area?.querySelector('.graded-body');
  if (!list || !body) return [];
  const frame = list.getBoundingClientRect();
  const isInSight = (row: Element): boolean => {
    const { top, bottom } = row.getBoundingClientRect();
    // A row's padding may be cut off.
    return top + 4 >= Math.max(frame.top, 0) && bottom - 4 <= Math.min(frame.bottom, window.innerHeight);
  };
  const rows = [...list.querySelectorAll<HTMLElement>('[data-row]')];
  const ids = rows.filter(isInSight).map((row) => row.dataset.row ?? '');
  const isAtEnd = body.scrollHeight - body.scrollTop - body.clientHeight <= TEXT_MARGIN;
  return isAtEnd ? [...ids, endOfText(rows[0]?.dataset.row)] : ids;
}

/** Gives the ids of what has been on the screen. The current row counts, even if it is too tall to fit. */
export function useSeen(area: RefObject<HTMLElement | null>, current: string): () => ReadonlySet<string> {
  const [seen] = useState(() => new Set<string>());
  const look = useCallback(() => {
    for (const id of inSight(area.current)) seen.add(id);
    return seen;
  }, [area, seen]);
  useEffect(() => void look().add(current), [look, current]);
  useEffect(() => {
    window.addEventListener('scroll', look, { capture: true, passive: true });
    return () => window.removeEventListener('scroll', look, { capture: true });
  }, [look]);
  return look;
}
