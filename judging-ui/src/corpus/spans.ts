import type { QuestionSource } from '../../../src/evaluation/model';
import type { Span } from '../judging/logic/highlight';

/** A source counts code points, and a span UTF-16 units. */
export function sourceAt({ id, text }: { id: string; text: string }, { start, end }: Span): QuestionSource {
  return { document: id, answer: text.slice(start, end), start: [...text.slice(0, start)].length };
}

export function spanOf(text: string, source: QuestionSource): Span | null {
  const start = [...text].slice(0, source.start).join('').length;
  const answer = [source.answer, source.answer.normalize('NFD')].find((form) => text.startsWith(form, start));
  return answer === undefined ? null : { start, end: start + answer.length };
}

/** The part of the reader's selection that lies in an element, without the white space around it. */
export function selectedIn(element: HTMLElement): Span | null {
  const selection = getSelection();
  if (!selection?.rangeCount) return null;
  const range = selection.getRangeAt(0);
  const offsetOf = (node: Node, offset: number): number => {
    const before = new Range();
    before.selectNodeContents(element);
    if (before.comparePoint(node, offset) <= 0) before.setEnd(node, offset);
    return before.toString().length;
  };
  const start = offsetOf(range.startContainer, range.startOffset);
  const end = offsetOf(range.endContainer, range.endOffset);
  const text = element.textContent.slice(start, end);
  const first = end - text.trimStart().length;
  return text.trim() === '' ? null : { start: first, end: first + text.trim().length };
}
