import type { Task } from '../campaigns/scope';
import { ballotForm } from './ballots/form';
import { gradesForm } from './graded/form';
import type { ItemForm } from './item-form';
import { longformResultParts } from './longform/coverage/parts';
import { answerForm } from './qa/form';
import { qaResultParts } from './qa/profiles/parts';
import { qaResponseRules } from './qa/response-rules';
import type { ResultParts } from './result-parts';

/** By the name that a task's `itemType` gives. */
const FORMS: Record<string, ItemForm> = { answers: answerForm, ballots: ballotForm, grades: gradesForm };

export function formOf({ id, itemType }: Task): ItemForm {
  const form = itemType && FORMS[itemType.form];
  if (!form) throw new Error(`The task ${id} has no judging form.`);
  return form;
}

/** By kind. Most kinds add nothing to the pages of results. */
const RESULT_PARTS: Record<string, ResultParts> = { qa: qaResultParts, longform: longformResultParts };

export const resultPartsOf = ({ kind }: { kind: string }): ResultParts => RESULT_PARTS[kind] ?? {};

/** By kind: the sentences of the rules card on what a response holds. Most kinds only limit their number. */
const RESPONSE_RULES: Record<string, (task: Task) => string[]> = { qa: qaResponseRules };

export const responseRulesOf = (task: Task): string[] | undefined => RESPONSE_RULES[task.kind]?.(task);
