import type { ReactElement } from 'react';
import { useTask } from '../campaigns/scope';
import { formOf } from './forms';

/** A label of the current task, as its form draws it. */
export function TaskLabel({ label, strong }: { label: string; strong?: boolean }): ReactElement {
  const form = formOf(useTask().task);
  return <form.Label label={label} strong={strong} />;
}
