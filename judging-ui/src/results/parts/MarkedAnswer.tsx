import { Fragment, type ReactElement } from 'react';
import { useTask } from '../../campaigns/scope';
import { scalesIn } from '../../kinds/scales';
import classes from './parts.module.css';
import { type Part, worthOf } from './worth';

export type Located = Part & { span: NonNullable<Part['span']> };

/** For each stretch of the text that is graded, its first part, in the text's order. */
export function firstOnEachSpan(parts: readonly Part[]): Located[] {
  const located = parts.filter((part): part is Located => part.span !== null);
  return located.filter(({ span }, at) => span.start !== located[at - 1]?.span.start);
}

/** An answer whose sentences are coloured by the verdict on their first citation, and numbered as their rows are. */
export function MarkedAnswer({ text, parts }: { text: string; parts: readonly Part[] }): ReactElement {
  const scales = scalesIn(useTask().task);
  const marked = firstOnEachSpan(parts);
  return (
    <div className={classes.answer}>
      {marked.map((part, at) => (
        <Fragment key={part.id}>
          {text.slice(marked[at - 1]?.span.end ?? 0, part.span.start)}
          <span className={classes.sentence} data-worth={worthOf(part, scales)}>
            {text.slice(part.span.start, part.span.end)}
          </span>
          <sup className={classes.number}>{at + 1}</sup>
        </Fragment>
      ))}
      {text.slice(marked.at(-1)?.span.end ?? 0)}
    </div>
  );
}
