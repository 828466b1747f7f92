/** The server's limit. */
const LONGEST_EVIDENCE = 2000;
/** Of a script that puts spaces between its words. */
const TWO_LETTERS = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}\p{M}]{2}$/u;

/** The words that are selected in the sheet's text, which then no longer are. */
export function takeSelection(area: HTMLElement | null): string | null {
  const selection = window.getSelection();
  const body = area?.querySelector('.graded-body');
  if (!body || !selection || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0);
  if (range.collapsed || !range.intersectsNode(body)) return null;
  const before = document.createRange();
  before.setStart(body, 0);
  const text = body.textContent;
  // A drag often ends outside the text, or inside a word.
  const offsetOf = (node: Node, offset: number): number => {
    before.setEnd(node, offset);
    return before.toString().length;
  };
  let start = body.contains(range.startContainer) ? offsetOf(range.startContainer, range.startOffset) : 0;
  let end = body.contains(range.endContainer) ? offsetOf(range.endContainer, range.endOffset) : text.length;
  const isInWord = (at: number): boolean => at > 0 && TWO_LETTERS.test(text.slice(at - 1, at + 1));
  while (isInWord(start)) start--;
  while (isInWord(end)) end++;
  const words = text.slice(start, end).normalize().trim().slice(0, LONGEST_EVIDENCE);
  selection.removeAllRanges();
  // The limit may cut a character in two.
  return words.replace(/\p{Surrogate}$/u, '') || null;
}
