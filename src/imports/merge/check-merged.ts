import { aboutTask } from '../../campaigns/wording.js';
import type { Localized } from '../../evaluation/language.js';
import type { Question } from '../../evaluation/model.js';
import { kindOf } from '../../kinds/index.js';
import { Refusal } from '../../platform/refusal.js';
import type { FolderTaskDefinition } from './definition.js';
import type { ThreeWay } from './three-way.js';

/** The server's tasks and the folder's are each valid. This refuses the faults that only come from merging them. */
export function requireValidMerge(merge: ThreeWay, tasks: readonly FolderTaskDefinition[]): void {
  for (const task of tasks) {
    const fault = faultOfMerged(merge, task);
    if (!fault) continue;
    const { en, fr } = aboutTask(task, fault);
    throw new Refusal(409, 'edits-do-not-fit', {
      en: `The folder’s edits and the server’s do not fit together; nothing was changed. ${en}`,
      fr: `Les modifications du dossier et celles du serveur ne vont pas ensemble ; rien n’a été modifié. ${fr}`,
    });
  }
}

function faultOfMerged({ differences, misfits }: ThreeWay, task: FolderTaskDefinition): Localized | null {
  if (misfits.some((place) => place.task === task.slug)) {
    return {
      en: 'keep the same side for values that depend on each other, such as a release and a deadline.',
      fr: 'gardez le même côté pour les valeurs qui dépendent l’une de l’autre, comme une diffusion et une date limite.',
    };
  }
  if (!differences.some(({ place, winner }) => place.task === task.slug && winner === 'server')) return null;
  const kind = kindOf(task.settings.kind);
  const byId = new Map(task.questions.map((question) => [question.id, question]));
  for (const question of task.questions) {
    const fault = rewordingFault(question, byId) ?? kind.faultOf(question, task.settings.rules)?.message;
    if (fault) return { en: `question ${question.id}. ${fault.en}`, fr: `question ${question.id}. ${fault.fr}` };
  }
  return null;
}

function rewordingFault({ id, rewordingOf }: Question, questions: ReadonlyMap<string, Question>): Localized | null {
  const seen = new Set([id]);
  let next = rewordingOf;
  while (next !== null) {
    const original = questions.get(next);
    if (!original || seen.has(next)) {
      return {
        en: `It is a rewording of "${rewordingOf}", which would be gone, or would lead back to it.`,
        fr: `Elle reformule « ${rewordingOf} », qui disparaîtrait, ou qui ramènerait à elle.`,
      };
    }
    seen.add(next);
    next = original.rewordingOf;
  }
  return null;
}
