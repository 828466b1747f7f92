import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { documentsToJudge } from '../corpora/cited-documents.store.js';
import { groupBy } from '../evaluation/collections.js';
import type { Prompted } from '../grading/grader.js';
import { documentsCited, type GivenItem, promptFor } from '../grading/run-items.js';
import { itemTypeOf } from '../judging/item-types.js';

export type PromptedItem = GivenItem & Prompted;

/** Loads documents a question at a time. An item whose document the task lacks is left out. */
export async function* withPrompts(
  manager: EntityManager,
  ref: TaskRef,
  items: readonly GivenItem[],
): AsyncGenerator<PromptedItem> {
  const task = { type: itemTypeOf(ref.task), setup: setupOf(ref) };
  for (const own of groupBy(items, ({ item }) => item.question).values()) {
    const cited = documentsCited(task.type, own);
    const loaded = cited.length > 0 ? await documentsToJudge(manager, ref.task, cited) : [];
    const documents = new Map(loaded.map((document) => [document.id, document]));
    for (const item of own) {
      const prompt = promptFor(task, item, documents);
      if (prompt) yield { ...item, prompt };
    }
  }
}
