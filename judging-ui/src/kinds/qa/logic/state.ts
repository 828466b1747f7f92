import type { Language } from '../../../../../src/evaluation/language';
import type { Label } from '../../../../../src/evaluation/model';
import type { Row, RowGroup } from './rows';
import type { Choice, Note, QuestionView } from './question-view';

export type YesNo = 'yes' | 'no';

/** An item that a key labels besides the one under the cursor. */
export interface Target {
  row: Row;
  label: Label;
}

export interface Setup {
  language: Language;
  credit: readonly Label[];
  readOnly?: boolean;
}

/** The work on one question. */
export interface FormState {
  setup: Setup;
  view: QuestionView;
  groups: RowGroup[];
  /** The rows that the cursor can be on. */
  stops: Row[];
  cursor: number;
  choices: ReadonlyMap<string, Choice>;
  /** Notes on items that have no label yet: they are saved with it. */
  drafts: ReadonlyMap<string, Note>;
  /** The next label is for the item under the cursor, and no other. */
  alone: boolean;
  rightAnswer: YesNo | null;
  /** Set while a label waits for its class. One past the last option means a new class, and -1 no proposal. */
  picker: { label: Label; selected: number; targets: Target[] } | null;
}
