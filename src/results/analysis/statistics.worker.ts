import { significanceOf } from '../../evaluation/statistics/significance.js';
import { reliabilityOf, tablesOf } from '../../kinds/index.js';
import { answerCalls } from '../../platform/thread.js';

const operations = { significanceOf, reliabilityOf, tablesOf };
export type Operations = typeof operations;

export default answerCalls(operations);
