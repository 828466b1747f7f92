import type { Localized } from '../evaluation/language.js';
import { Refusal } from './refusal.js';

export class ConfirmationNeeded extends Refusal {
  constructor(readonly consequences: readonly Localized[]) {
    super(409, 'needs-confirmation', {
      en: 'Nothing was changed: this has consequences that you must confirm.',
      fr: 'Rien n’a été modifié : cette action a des conséquences que vous devez confirmer.',
    });
  }
}

/** Gathers what an edit will do to runs and scores while it is being written, so that its author is asked once. */
export class Consent {
  readonly consequences: Localized[] = [];
  private mustConfirm = false;

  constructor(private readonly given: boolean) {}

  /** The edit goes through only if it is confirmed. */
  ask(consequence: Localized): void {
    this.mustConfirm = true;
    this.consequences.push(consequence);
  }

  /** The edit goes through, and its author is told. */
  tell(consequence: Localized): void {
    this.consequences.push(consequence);
  }

  /** Call it last in the transaction, which it undoes when consent is lacking. */
  settle(): void {
    if (this.mustConfirm && !this.given) throw new ConfirmationNeeded(this.consequences);
  }
}
