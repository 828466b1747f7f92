import type { Column, TaskResults } from '../columns';

/** What each part of a task's analysis is given. */
export interface PartProps {
  task: TaskResults;
  /** The unit and the measure that were chosen. */
  column: Column;
}
