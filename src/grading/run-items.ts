import { groupBy } from '../evaluation/collections.js';
import type { BaseItem } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import type { ScoringInput } from '../evaluation/scores.js';
import type { ItemContext, ItemType, PooledResponse, ShownDocument } from '../kinds/item-type.js';
import { type GradedTask, type ItemPrompt, promptOf } from './prompt.js';

/** An item with the responses that it stands for. */
export interface GivenItem {
  /** Its identity, or its id in a pool. */
  id: string;
  item: BaseItem;
  context: ItemContext;
}

type Runs = Pick<ScoringInput, 'setup' | 'questions' | 'runs'>;

/** The items that runs make, as a pool would have them, by question. Planned items that are `begun` keep their sides. */
export function itemsOfRuns(type: ItemType, input: Runs, begun: readonly BaseItem[] = []): GivenItem[] {
  const { setup } = input;
  const given = input.runs.flatMap(({ id, responses }) => responses.map((response) => ({ run: id, response })));
  const byQuestion = groupBy(given, ({ response }) => response.question);
  const planned = groupBy(type.plan && type.isAsked(setup.rules) ? type.plan(input, begun) : [], (one) => one.question);

  function itemsOn(question: Question): GivenItem[] {
    const found = new Map<string, { item: BaseItem; responses: PooledResponse[] }>();
    for (const { run, response } of byQuestion.get(question.id) ?? []) {
      const ballots = response.rank === 1 ? (planned.get(question.id) ?? []) : [];
      const items = type.itemsOf?.(response, question, setup) ?? ballots.filter(({ runs }) => runs?.includes(run));
      const pooled: PooledResponse = { ...response, run, items: [] };
      for (const item of items) {
        const id = type.identity(item, question);
        pooled.items.push(id);
        if (!found.has(id)) found.set(id, { item, responses: [] });
        found.get(id)?.responses.push(pooled);
      }
    }
    return [...found].map(([id, { item, responses }]) => ({ id, item, context: { setup, question, responses } }));
  }
  return input.questions.filter(({ withdrawn }) => withdrawn === null).flatMap(itemsOn);
}

/** The same, with the ballots that people have voted on. */
export function itemsOfTask(type: ItemType, input: ScoringInput): GivenItem[] {
  const voted = input.judgments.flatMap(({ item }) => (item.runs ? item : []));
  const begun = new Map(voted.map((item) => [JSON.stringify([item.question, item.runs]), item]));
  return itemsOfRuns(type, input, [...begun.values()]);
}

export function documentsCited(type: ItemType, items: readonly GivenItem[]): string[] {
  return [...new Set(items.flatMap(({ item, context }) => type.documentsOf(item, context)))];
}

export type Documents = ReadonlyMap<string, ShownDocument>;

/** What a judge would have before them. Null if the item's document is missing, or its responses are gone. */
export function viewOf(
  type: ItemType,
  { id, item, context }: GivenItem,
  all: Documents,
): { shown: object; documents: ShownDocument[] } | null {
  const cited = type.documentsOf(item, context).flatMap((one) => all.get(one) ?? []);
  const needed = type.documentNeeded?.(item) ?? null;
  if (needed !== null && !all.has(needed) && !type.copies?.existFor(item, context)) return null;
  const shown = type.show({ ...item, id }, context, cited);
  return shown && { shown, documents: [...cited, ...(type.textsOf?.(item, context, cited) ?? [])] };
}

/** Null if a model could not judge the item. */
export function promptFor(task: GradedTask, given: GivenItem, documents: Documents): ItemPrompt | null {
  const view = viewOf(task.type, given, documents);
  const prompt = view && promptOf(task, view.shown, given.context.question, view.documents);
  return prompt?.scales.length ? prompt : null;
}
