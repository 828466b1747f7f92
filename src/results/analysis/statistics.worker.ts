import type { ValuedTask } from '../../evaluation/judged-task.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { significanceOf } from '../../evaluation/statistics/significance.js';
import { answerCalls } from '../../platform/thread.js';

/**
 * The task comes as JSON, whose parser keeps one copy of a label that a million responses give.
 * The kinds take time and memory to load, and most tasks have no tables.
 */
async function tablesOf(kind: string, task: string, setup: TaskSetup): Promise<ResultTable[]> {
  const kinds = await import('../../kinds/index.js');
  return kinds.tablesOf(kind, JSON.parse(task) as ValuedTask, setup);
}

const operations = { significanceOf, tablesOf };
export type Operations = typeof operations;

export default answerCalls(operations);
