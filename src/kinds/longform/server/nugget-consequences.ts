import type { EntityManager } from 'typeorm';
import type { Tasks } from '../../../campaigns/tasks.service.js';
import { aboutTask, someIds } from '../../../campaigns/wording.js';
import { sum } from '../../../evaluation/collections.js';
import type { Nugget, Question } from '../../../evaluation/model.js';
import type { QuestionChanges } from '../../../questions/questions.service.js';
import { labelsOnNuggets, wordingOf } from './nugget-labels.js';

/** Those of one version of a question that the other lacks, or words otherwise. */
export function nuggetsOnlyIn({ nuggets = [] }: Question, { nuggets: others = [] }: Question): Nugget[] {
  const wordings = new Set(others.map(wordingOf));
  return nuggets.filter((nugget) => !wordings.has(wordingOf(nugget)));
}

function askBeforeDeleting({ task, removed, consent }: QuestionChanges): void {
  const ids = someIds(removed.filter(({ nuggets }) => nuggets));
  if (!ids) return;
  consent.ask(
    aboutTask(task, {
      en: `the nuggets of a removed question are deleted with it (${ids}).`,
      fr: `les pépites d’une question supprimée disparaissent avec elle (${ids}).`,
    }),
  );
}

async function askBeforeSettingAside(manager: EntityManager, changes: QuestionChanges): Promise<void> {
  const losing = changes.edited
    .map(({ before, after }) => ({ ...before, lost: nuggetsOnlyIn(before, after) }))
    .filter(({ lost }) => lost.length > 0);
  const labelsOn = await labelsOnNuggets(manager, changes, losing);
  const labelled = losing
    .map(({ id, lost }) => ({ id, labels: sum(lost, (nugget) => labelsOn(id, nugget)) }))
    .filter(({ labels }) => labels > 0);
  if (labelled.length === 0) return;
  const count = sum(labelled, ({ labels }) => labels);
  const ids = someIds(labelled);
  changes.consent.ask(
    aboutTask(changes.task, {
      en: `rewording or deleting these nuggets sets labels aside: ${count} (${ids}). A reworded nugget is judged again; its labels count again if it gets its former wording back.`,
      fr: `reformuler ou supprimer ces pépites écarte des jugements : ${count} (${ids}). Une pépite reformulée est jugée de nouveau ; ses jugements comptent de nouveau si elle retrouve son ancienne formulation.`,
    }),
  );
}

/** The same questions are asked whether the nuggets come from their page, from a table or from a folder. */
export async function weighNuggetChanges(
  manager: EntityManager,
  changes: QuestionChanges,
  tasks: Tasks,
): Promise<void> {
  const { task, edited, consent } = changes;
  askBeforeDeleting(changes);
  await askBeforeSettingAside(manager, changes);
  if (edited.every(({ before, after }) => nuggetsOnlyIn(after, before).length === 0)) return;
  await tasks.reopening.fire(manager, { task, what: 'judging', consent });
  if (!task.judgingEnded) return;
  consent.ask(
    aboutTask(task, {
      en: 'its judging has ended. Until you resume it, a new or reworded nugget has no verdict, and scores are ranges.',
      fr: 'son jugement est terminé. Tant que vous ne le reprenez pas, une pépite nouvelle ou reformulée reste sans verdict, et les scores sont des fourchettes.',
    }),
  );
}
