import type { Label, QuestionSource, QuestionType, Unit } from '../../../../src/evaluation/model';

/** What a judge adds to a label. */
export interface Note {
  comment?: string | null;
  /** Sent to the adjudicator, even if the judges agree. */
  referred?: boolean;
}

export interface Choice extends Note {
  label: Label;
  class: string | null;
}

/** An item as both screens see it. */
export interface SheetItem {
  id: string;
  unit: Unit;
  document: string | null;
  answer: string | null;
  passage: string | null;
  passages: string[];
  passageItems: string[];
  /** My label, or the verdict if the item is locked. */
  choice: Choice | null;
  /** Shown for context: the cursor passes over it. */
  locked: boolean;
  /** For the adjudicator: the judges' labels, and what they differ on. */
  opinions: Choice[];
  dispute: 'label' | 'class' | 'referral' | null;
  /** The sequence that a new label must exceed. */
  sequence: number;
}

export interface SheetDocument {
  id: string;
  title: string | null;
  text: string;
}

export interface Sheet {
  question: {
    id: string;
    text: string;
    type: QuestionType;
    expectedCount: number | null;
    answers: string[];
    source?: QuestionSource;
  };
  documents: SheetDocument[];
  items: SheetItem[];
}

/** A passage may start in the title. */
export function wholeText({ title, text }: SheetDocument): string {
  return title ? `${title}\n${text}` : text;
}
