import type { EntityManager } from 'typeorm';
import { countAwaited } from '../../judging/counts/counts.store.js';
import { blocker, chore, type KindSteps, taskPage } from '../steps.js';

/** While runs still come, the organizer may rather wait, and go through the corpus once. */
export async function askForDocuments(manager: EntityManager, { scope, preparation }: KindSteps): Promise<void> {
  if (scope.task.externalCorpus === null) return;
  const { documents, items } = await countAwaited(manager, scope.task.id);
  if (documents === 0) return;
  const step = scope.timeline.phase === 'closed' ? blocker : chore;
  preparation.push(
    step('documents-needed', taskPage(scope, 'corpus'), {
      en: `Cited documents to upload: ${documents}. Items that wait for them: ${items}`,
      fr: `Documents cités à déposer : ${documents}. Éléments qui les attendent : ${items}`,
    }),
  );
}
