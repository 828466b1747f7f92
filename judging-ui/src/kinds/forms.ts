import type { Schemas } from '../base/api/client';
import type { ComponentType } from 'react';
import type { Task } from '../campaigns/scope';
import { ballotForm } from './ballots/form';
import { gradesForm } from './graded/form';
import type { ItemForm } from './item-form';
import { longformResultParts } from './longform/coverage/parts';
import { answerForm } from './qa/form';
import { qaResultParts } from './qa/profiles/parts';
import { qaResponseRules } from './qa/response-rules';
import { criteriaEditor } from './rating/editor';
import type { ResultParts } from './result-parts';
import { GradesPreview } from './retrieval/GradesPreview';
import { retrievalResponseRules, retrievalResultParts } from './retrieval/parts';
import type { SettingEditor } from './setting-editor';

/** By the name that a task's `itemType` gives. */
const FORMS: Record<string, ItemForm> = { answers: answerForm, ballots: ballotForm, grades: gradesForm };

export function formOf({ id, itemType }: Task): ItemForm {
  const form = itemType && FORMS[itemType.form];
  if (!form) throw new Error(`The task ${id} has no judging form.`);
  return form;
}

/** By kind. Most kinds add nothing to the pages of results. */
const RESULT_PARTS: Record<string, ResultParts> = {
  qa: qaResultParts,
  longform: longformResultParts,
  retrieval: retrievalResultParts,
};

export const resultPartsOf = ({ kind }: { kind: string }): ResultParts => RESULT_PARTS[kind] ?? {};

/** By kind: the sentences of the rules card on what a response holds. Most kinds only limit their number. */
const RESPONSE_RULES: Record<string, (task: Task) => string[]> = {
  qa: qaResponseRules,
  retrieval: retrievalResponseRules,
};

export const responseRulesOf = (task: Task): string[] | undefined => RESPONSE_RULES[task.kind]?.(task);

/** By the name that a field of `records` gives. */
const EDITORS: Record<string, object> = { criteria: criteriaEditor };

export function editorOf({ editor = '' }: Schemas['RuleField']): SettingEditor<unknown> | undefined {
  return EDITORS[editor] as SettingEditor<unknown> | undefined;
}

type SettingsPreview = ComponentType<{ settings: Record<string, unknown> }>;

/** By kind: what its settings give, as they are typed in the rules form. */
export const SETTINGS_PREVIEWS: Partial<Record<string, SettingsPreview>> = { retrieval: GradesPreview };
