import type { ReactElement } from 'react';
import { type Task, useTask } from '../campaigns/scope';
import { formOf } from './forms';
import { scalesIn } from './scales';

interface Props {
  label: string;
  /** Several scales may have a category of the same name, so give the scale when it is known. */
  scale?: string | null;
  strong?: boolean;
}

/** A label of the current task, as its form draws it. */
export function TaskLabel({ label, scale, strong }: Props): ReactElement {
  const form = formOf(useTask().task);
  return <form.Label label={label} scale={scale ?? undefined} strong={strong} />;
}

/** The id of the scale on which an item or an example is judged, if there is only one. */
export function scaleOf(item: object, task: Task): string | undefined {
  const [first, second] = formOf(task).scalesOf(item, scalesIn(task));
  return second ? undefined : first?.id;
}
