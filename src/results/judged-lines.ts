import type { JudgedRun } from '../evaluation/judged-task.js';
import type { Question } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import { kindOf } from '../kinds/index.js';
import type { JudgedLine } from './task-results.js';

/** A run's responses to one question, as its page shows them. */
export function linesOf(kind: string, run: JudgedRun | undefined, question: Question, setup: TaskSetup): JudgedLine[] {
  const { results } = kindOf(kind);
  const responses = (run?.byQuestion.get(question.id) ?? []).filter((one) => results.isListed?.(one, setup) ?? true);
  return responses.map((judged, place) => {
    const { score, ...response } = judged.response;
    return { ...response, ...results.show(judged, responses.slice(0, place), question, setup) };
  });
}
