import { setImmediate as nextTurn } from 'node:timers/promises';
import type { TaskRef } from '../../campaigns/task.entity.js';
import type { JudgedQuestion, ValuedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import { underModel } from '../../evaluation/scores.js';
import { loadModelLabels } from '../../judging/models/model-labels.store.js';
import { loadJudgments } from '../../judging/task-pool.js';
import { kindOf, valuesOf } from '../../kinds/index.js';
import { withResponses } from '../../scores/judge-questions.js';
import type { LiveTask } from '../live-task.js';
import type { RunResults } from '../task-results.js';

/** A step takes as many questions as give about this many answers of a run to a question. */
const ANSWERS_A_STEP = 1000;
const MOST_QUESTIONS_A_STEP = 50;

/**
 * The runs' values on these questions, none of which is withdrawn, if one model had given every verdict. It reads all
 * their responses, so it belongs in the background thread.
 */
export async function valuesUnderModel(
  { manager, setup, ranking }: LiveTask,
  ref: TaskRef,
  model: string,
  questions: readonly Question[],
  runs: readonly RunResults[] = ranking.runs,
): Promise<ValuedTask> {
  const kind = kindOf(ref.task.kind);
  const size = Math.min(MOST_QUESTIONS_A_STEP, Math.ceil(ANSWERS_A_STEP / Math.max(1, runs.length)));
  const judged: JudgedQuestion[] = [];
  const valued = runs.map(({ id, standing }) => ({ id, later: standing === 'later', values: [] as unknown[] }));
  for (let start = 0; start < questions.length; start += size) {
    const some = questions.slice(start, start + size);
    const ids = some.map(({ id }) => id);
    const modelLabels = await loadModelLabels(manager, ref.task, ids, model);
    const planned = kind.itemType?.plan && (await loadJudgments(manager, ref, some)).planned;
    const input = { setup, questions: some, runs: await withResponses(manager, runs, some), judgments: [], planned };
    const part = valuesOf(kind.id, kind.judge(underModel({ ...input, modelLabels }, model)), setup);
    judged.push(...part.questions);
    part.runs.forEach(({ values }, at) => valued[at]?.values.push(...values));
    await nextTurn();
  }
  return { questions: judged, runs: valued };
}
