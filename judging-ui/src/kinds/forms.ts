import type { Task } from '../campaigns/scope';
import { ballotForm } from './ballots/form';
import type { ItemForm } from './item-form';
import { answerForm } from './qa/form';
import { qaResultParts } from './qa/profiles/parts';
import type { ResultParts } from './result-parts';

/** By the name that a task's `itemType` gives. */
const FORMS: Record<string, ItemForm> = { answers: answerForm, ballots: ballotForm };

export function formOf({ id, itemType }: Task): ItemForm {
  const form = itemType && FORMS[itemType.form];
  if (!form) throw new Error(`The task ${id} has no judging form.`);
  return form;
}

/** By kind. Most kinds add nothing to the pages of results. */
const RESULT_PARTS: Record<string, ResultParts> = { qa: qaResultParts };

export const resultPartsOf = ({ kind }: { kind: string }): ResultParts => RESULT_PARTS[kind] ?? {};
