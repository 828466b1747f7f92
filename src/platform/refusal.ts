import type { Localized } from '../evaluation/language.js';
import { hasErrors, type Problem } from '../formats/problem.js';

/** A request or a job that cannot be carried out, with a cause that its sender can understand. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly text: Localized,
    readonly problems: readonly Problem[] = [],
  ) {
    super(text.en);
  }
}

/** What is hidden from the caller gets the same answer as what does not exist. */
export function notFound(): Refusal {
  return new Refusal(404, 'not-found', {
    en: 'This does not exist, or you have no access to it.',
    fr: 'Cet élément n’existe pas, ou vous n’y avez pas accès.',
  });
}

export function forbidden(): Refusal {
  return new Refusal(403, 'forbidden', {
    en: 'Your role does not allow this.',
    fr: 'Votre rôle ne le permet pas.',
  });
}

export function found<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw notFound();
  return value;
}

/** Refuses a file that has errors, and lists all its problems. */
export function refuseErrors(problems: readonly Problem[], code: string, text: Localized): void {
  if (hasErrors(problems)) throw new Refusal(422, code, text, problems);
}

export function notOfItsKind(): Refusal {
  return new Refusal(409, 'not-of-its-kind', {
    en: 'This kind of task has no such thing.',
    fr: 'Ce genre de tâche n’a rien de tel.',
  });
}
