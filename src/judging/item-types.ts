import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Task } from '../campaigns/task.entity.js';
import { type BaseItem, CATEGORY_SEPARATOR, type Scale } from '../evaluation/judging.js';
import type { Question, QuestionType } from '../evaluation/model.js';
import { ITEM_FORMS, kindOf } from '../kinds/index.js';
import type { ItemForm, ItemType } from '../kinds/item-type.js';
import { Refusal } from '../platform/refusal.js';

export const NOT_JUDGED = new Refusal(409, 'judged-otherwise', {
  en: 'This task is scored against its key, without judges. If a key is wrong, report the question.',
  fr: 'Cette tâche est notée d’après son corrigé, sans juges. Si un corrigé est faux, signalez la question.',
});

export function itemTypeOf(task: Pick<Task, 'kind'>): ItemType {
  const { itemType } = kindOf(task.kind);
  if (!itemType) throw NOT_JUDGED;
  return itemType;
}

export function typesJudgedWhole(task: Pick<Task, 'kind'>): readonly QuestionType[] {
  return kindOf(task.kind).itemType?.typesJudgedWhole ?? [];
}

/** An item's `key_hash`. */
export function hashOfItem(type: ItemType, item: BaseItem, question: Question): string {
  return createHash('sha256').update(type.identity(item, question)).digest('base64');
}

export function labelOf(type: ItemType, item: BaseItem, value: object): string {
  return [...type.categoriesOf(item, value).values()].join(CATEGORY_SEPARATOR);
}

/** By question, then by the fields of their content, so that the order tells nothing of runs or ranks. Ties stay as they are. */
export function inContentOrder<Item extends BaseItem>({ form }: ItemType, items: readonly Item[]): Item[] {
  const names = Object.keys(form.content.shape) as (keyof Item)[];
  const keyOf = (item: Item): string =>
    `${item.question}\0${names.map((name) => String(item[name] ?? '').toLowerCase()).join('\0')}`;
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key !== b.key))).map(({ item }) => item);
}

/** `scales` are those of one item. */
export function checkLabel(label: string, scales: readonly Scale[]): void {
  const given = label.split(CATEGORY_SEPARATOR);
  const fits = scales.every(({ categories }, at) => categories.some(({ value }) => value === given[at]));
  if (fits && given.length === scales.length) return;
  const choices = scales.map(({ categories }) => categories.map(({ value }) => value).join(', ')).join(' | ');
  throw new Refusal(400, 'wrong-label', {
    en: `This item takes one of these labels: ${choices}.`,
    fr: `Cet élément prend l’un de ces jugements : ${choices}.`,
  });
}

/** A schema with one variant for each form of item. */
export function forEachForm(variantOf: (form: ItemForm) => z.ZodType): z.ZodType {
  return z.union(ITEM_FORMS.map(variantOf));
}
