import { memo, type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { marked } from '../../corpus/marked';
import type { Span } from '../../judging/logic/highlight';
import { reveal } from './sight';

const BLOCK_LENGTH = 4000;
const NONE: Span[] = [];

/** A long text is drawn in blocks, which end with a paragraph, or else with a sentence or a word. */
function blocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  let start = 0;
  while (start < text.length) {
    const ahead = text.slice(start + BLOCK_LENGTH, start + 2 * BLOCK_LENGTH);
    const cut = /\n/.exec(ahead) ?? /[.!?] /.exec(ahead) ?? /\s/.exec(ahead) ?? /\p{L}\p{M}*/u.exec(ahead);
    const end = cut && ahead.length === BLOCK_LENGTH ? start + BLOCK_LENGTH + cut.index + cut[0].length : text.length;
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}

interface BlockProps {
  text: string;
  span: Span;
  focus: readonly Span[];
  others: readonly Span[];
}

const Block = memo(function Block({ text, span, focus, others }: BlockProps): ReactElement {
  return <p>{marked(text, { focus, others }, span)}</p>;
});

interface Props {
  className: string;
  label: string;
  language: string;
  title?: string | null;
  text: string;
  /** Highlighted, and scrolled to. */
  focus: readonly Span[];
  /** Highlighted more faintly. */
  others?: readonly Span[];
}

/** A text that scrolls. A change of highlights draws only their blocks, and the browser lays out only those in view. */
export function MarkedText({ className, label, language, title, text, focus, others = NONE }: Props): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  const blocks = useMemo(() => blocksOf(text), [text]);
  const focusStart = focus[0]?.start;
  useLayoutEffect(() => {
    const mark = pane.current?.querySelector('[data-focus]');
    if (pane.current && mark) reveal(pane.current, mark);
  }, [text, focusStart]);

  const inside = (spans: readonly Span[], block: Span): readonly Span[] =>
    spans.some(({ start, end }) => start < block.end && end > block.start) ? spans : NONE;
  return (
    <div
      ref={pane}
      className={`graded-prose ${className}`}
      role="document"
      aria-label={label}
      tabIndex={0}
      lang={language}
      data-long={blocks.length > 2 || undefined}
    >
      {title && <h2>{title}</h2>}
      {blocks.map((span) => (
        <Block key={span.start} text={text} span={span} focus={inside(focus, span)} others={inside(others, span)} />
      ))}
    </div>
  );
}
