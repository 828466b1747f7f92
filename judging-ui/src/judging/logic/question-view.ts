import type { Schemas } from '../../base/api/schemas';

/** What a judge adds to a label. */
export interface Note {
  comment?: string | null;
  /** Sent to the adjudicator, even if the judges agree. */
  referred?: boolean;
}

/** An item as the judge and the adjudicator see it. Its form adds what it shows, and the fields of a choice. */
export interface ViewItem<Choice extends Note = Note> {
  id: string;
  /** My label, or the verdict if the item is locked. */
  choice: Choice | null;
  /** Settled, and only there for context. */
  locked: boolean;
  /** For the adjudicator: the judges' labels, and what they differ on. */
  opinions: Choice[];
  dispute: Schemas['AdjudicatorItem']['dispute'];
  /** The sequence that a new label must exceed. */
  sequence: number;
}

export interface QuestionView<Item extends ViewItem = ViewItem> {
  question: Schemas['JudgeView']['question'];
  documents: Schemas['Document'][];
  items: Item[];
}

/** A null choice takes a label back. */
export interface Decision<Item extends ViewItem = ViewItem> {
  item: Item;
  choice: Item['choice'];
}
