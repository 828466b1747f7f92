/** The server's limit. */
const LONGEST_EVIDENCE = 2000;

/** The words that are selected in the sheet's text, which then no longer are. */
export function takeSelection(area: HTMLElement | null): string | null {
  const selection = window.getSelection();
  const body = area?.querySelector('.graded-body');
  if (!body || !selection || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0).cloneRange();
  if (range.collapsed || !range.intersectsNode(body)) return null;
  // A drag often ends outside the text.
  if (!body.contains(range.startContainer)) range.setStart(body, 0);
  if (!body.contains(range.endContainer)) range.setEnd(body, body.childNodes.length);
  const words = range.toString().normalize().trim().slice(0, LONGEST_EVIDENCE);
  selection.removeAllRanges();
  // The limit may cut a character in two.
  return words.replace(/\p{Surrogate}$/u, '') || null;
}
