import type { Task } from '../campaigns/task.entity.js';
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { NOT_WITHDRAWN, QUESTION_COLUMNS } from '../formats/questions.js';
import { isValidId } from '../formats/table/row.js';
import { kindOf } from '../kinds/index.js';
import type { Rewording } from './questions.store.js';

/** The editor accepts only what a file of questions can hold, so that a campaign can be downloaded and read back. */
export function faultOf(question: Question, others: readonly Rewording[]): Localized | null {
  const { id, withdrawn, tags, rewordingOf } = question;
  if (!isValidId(id) || /^\.\.?$/.test(id)) {
    return { en: `"${id}" cannot be a question's id.`, fr: `« ${id} » ne peut pas être l’id d’une question.` };
  }
  if (withdrawn !== null && NOT_WITHDRAWN.test(withdrawn)) {
    return {
      en: `"${withdrawn}" is not a reason: say why the question is withdrawn.`,
      fr: `« ${withdrawn} » n’est pas un motif : dites pourquoi la question est retirée.`,
    };
  }
  const reserved = Object.keys(tags).find((name) => QUESTION_COLUMNS.includes(name.toLowerCase()));
  if (reserved) {
    return {
      en: `"${reserved}" is a field of every question: give the tag another name.`,
      fr: `« ${reserved} » est un champ de toute question : donnez un autre nom à l’attribut.`,
    };
  }
  const originalOf = new Map(others.map((other) => [other.id, other.rewordingOf]));
  // The others hold no loop, and this question is not among them: a chain that comes back to it stops here.
  for (let original = rewordingOf; original !== null; original = originalOf.get(original) ?? null) {
    if (originalOf.has(original)) continue;
    return {
      en: `It cannot be a rewording of "${rewordingOf}": that question does not exist, or leads back to this one.`,
      fr: `Elle ne peut pas reformuler « ${rewordingOf} » : cette question n’existe pas, ou ramène à celle-ci.`,
    };
  }
  return null;
}

export function faultInKind(question: Question, task: Task): Localized | null {
  const kind = kindOf(task.kind);
  if (question.expectedCount !== null && !kind.countedTypes.includes(question.type)) {
    return {
      en: 'Only a list question has an expected count.',
      fr: 'Seule une question de type liste a un nombre attendu.',
    };
  }
  if (kind.questionTypes.includes(question.type)) return kind.faultOf(question, task.rules)?.message ?? null;
  const types = kind.questionTypes.join(', ');
  return {
    en: `In this kind of task, every question has the type "${types}".`,
    fr: `Dans ce genre de tâche, toute question est de type « ${types} ».`,
  };
}
