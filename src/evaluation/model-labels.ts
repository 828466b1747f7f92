import type { BaseItem, BaseJudgment } from './judging.js';
import type { Localized } from './language.js';

/** What a table of judgments has in `role` for a model's label. It is no role of a judgment. */
export const MODEL_ROLE = 'model';

export const MOST_MODELS = 50;
export const LONGEST_MODEL_NAME = 200;
export const LONGEST_PROMPT_VERSION = 64;

/** One model under one prompt. */
export interface ModelVersion {
  model: string;
  /** The version of the prompt, such as a digest. Labels that were made elsewhere may have none. */
  prompt: string | null;
}

/**
 * It also has the fields of its value. It has neither `judge` nor `role`, so that no code can take it for a person's
 * judgment. In a list, a later label of one model on one item replaces an earlier one.
 */
export interface ModelLabel<Item extends BaseItem = BaseItem> extends ModelVersion {
  item: Item;
  reason: string | null;
  /** Only runs that came after the campaign gave its item. */
  later?: boolean;
}

/**
 * The name under which a version's labels are kept: the model's own, unless that is `taken` by another prompt. One name
 * therefore never mixes two prompts.
 */
export function nameOfVersion({ model, prompt }: ModelVersion, taken: readonly ModelVersion[]): string {
  const names = [model, `${model}@${prompt?.slice(0, 8) ?? 'imported'}`, `${model}@${prompt ?? 'imported'}`];
  const own = names.find((name) => taken.some((one) => one.model === name && one.prompt === prompt));
  if (own !== undefined) return own;
  const isFree = (name: string): boolean => taken.every((one) => one.model !== name);
  return names.find(isFree) ?? nameOfVersion({ model: `${model}'`, prompt }, taken);
}

/** For labels that no server keeps: gives each version a name of its own. */
export function namedByVersion<Label extends ModelVersion>(labels: readonly Label[]): Label[] {
  const taken: ModelVersion[] = [];
  return labels.map((label) => {
    const model = nameOfVersion(label, taken);
    if (!taken.some((one) => one.model === model)) taken.push({ model, prompt: label.prompt });
    return model === label.model ? label : { ...label, model };
  });
}

/** One model's labels as final judgments, with the fields of their values. They must never join people's. */
export function asVerdicts<Item extends BaseItem>(
  labels: readonly ModelLabel<Item>[],
  name: string,
): BaseJudgment<Item>[] {
  return labels
    .filter(({ model }) => model === name)
    .map(({ model, prompt, reason, ...labelled }) => ({ ...labelled, judge: null, role: 'verdict', comment: null }));
}

export const MODEL_USE: Localized = { en: 'Models’ labels', fr: 'Jugements de modèles' };

const NO_MODEL: Localized = {
  en: 'No model’s label enters these scores.',
  fr: 'Aucun jugement de modèle n’entre dans ces scores.',
};

/** What the readers of a task's figures are told of models. A task without judges needs no word on it. */
export function describeModelUse(uses: readonly Localized[] | undefined, hasJudges: boolean): readonly Localized[] {
  if (uses?.length) return uses;
  return hasJudges ? [NO_MODEL] : [];
}

export const LABELS_WITHHELD: Localized = {
  en: 'You may still judge or adjudicate in this task, so models’ labels on items that you could still decide were left out. To get them all, end the judging, or ask an organizer who does not judge.',
  fr: 'Vous pouvez encore juger ou arbitrer dans cette tâche : les jugements de modèles sur les éléments que vous pourriez encore trancher ont été omis. Pour tous les obtenir, mettez fin au jugement, ou demandez à un organisateur qui ne juge pas.',
};

/** For a glance at the figures, where a task that uses no model needs no word on models. */
export function withoutNoModel(sentences: readonly string[]): string[] {
  return sentences.filter((sentence) => !Object.values(NO_MODEL).includes(sentence));
}
