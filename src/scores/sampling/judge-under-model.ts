import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import { asVerdicts } from '../../evaluation/model-labels.js';
import { loadModelLabels } from '../../judging/models/model-labels.store.js';
import { modelValuesOf } from '../../kinds/sampled-scores.js';
import { saveModelValues } from './model-values.store.js';

/** Stores what the sample's model makes of responses that were just judged. Returns whether that changed anything. */
export async function judgeUnderModel(manager: EntityManager, ref: TaskRef, judged: JudgedTask): Promise<boolean> {
  const { task } = ref;
  const model = task.rules.sample?.model;
  if (!model) return false;
  const questions = judged.questions.map(({ question }) => question);
  const ids = questions.map(({ id }) => id);
  const judgments = asVerdicts(await loadModelLabels(manager, task, ids, model), model);
  const runs = judged.runs.map(({ id, later, byQuestion }) => ({
    id,
    later,
    responses: [...byQuestion.values()].flat().map(({ response }) => response),
  }));
  const values = modelValuesOf(task.kind, { setup: setupOf(ref), questions, runs, judgments });
  return saveModelValues(manager, task.id, values);
}
