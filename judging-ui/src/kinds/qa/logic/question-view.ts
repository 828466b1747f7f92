import type { Label } from '../../../../../src/evaluation/model';
import type { Schemas } from '../../../base/api/schemas';
import type * as shared from '../../../judging/logic/question-view';

export interface Choice extends shared.Note {
  label: Label;
  class: string | null;
  /** From an adjudicator: the classes that were on the screen. */
  seen?: string[];
}

/** What is shown of an answer or of a passage. */
export type Shown = Omit<Schemas['JudgeItem'], 'mine' | 'sequence'>;
export type ViewItem = shared.ViewItem<Choice> & Shown;
export type QuestionView = shared.QuestionView<ViewItem>;
export type CitedDocument = Schemas['Document'];
export type Decision = shared.Decision<ViewItem>;
export type Note = shared.Note;

/** A passage may start in the title. */
export function wholeText({ title, text }: CitedDocument): string {
  return title ? `${title}\n${text}` : text;
}

/** The passages to mark in an item's document. */
export const passagesOf = ({ passage, passages }: Shown): string[] => (passage === null ? passages : [passage]);
