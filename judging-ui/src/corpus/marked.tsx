import type { ReactNode } from 'react';
import { segments, type Span } from '../judging/logic/highlight';

/** A stretch of a text, in which each highlight is a `mark` with a `data-` attribute of its layer's name. */
export function marked(
  text: string,
  layers: Record<string, readonly Span[]>,
  span: Span = { start: 0, end: text.length },
): ReactNode {
  return segments(layers, span).map(({ start, end, marks }) => {
    if (marks.length === 0) return text.slice(start, end);
    return (
      <mark key={start} {...Object.fromEntries(marks.map((name) => [`data-${name}`, true]))}>
        {text.slice(start, end)}
      </mark>
    );
  });
}
