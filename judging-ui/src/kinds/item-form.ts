import type { ReactElement, ReactNode } from 'react';
import type { Scale } from '../../../src/evaluation/judging';
import type { Schemas } from '../base/api/schemas';
import type { Task } from '../campaigns/scope';
import type { QuestionView } from '../judging/logic/question-view';
import type { QuestionFormProps } from '../judging/screen/use-question-form';

export interface ReviewProps {
  question: string;
  /** The ids of the items to show. By default, the whole question. */
  only?: readonly string[];
  /** With the label that the item now has. */
  onDecided?: (label: string | undefined) => void;
  /** The adjudicator gave the label that the item already has. */
  onSameLabel?: () => void;
  /** The page's own buttons. */
  children?: ReactNode;
}

export interface ExerciseProps<Example = object> {
  example: Example;
  /** Shown in place of the ways to answer, once the example has an answer. */
  feedback: ReactNode;
  disabled: boolean;
  onLabel: (label: string) => void;
  /** The page's own buttons. */
  children: ReactNode;
}

export interface EvidenceProps<Item = object> {
  view: Omit<QuestionView, 'items'>;
  items: Item[];
}

export interface ContestedProps {
  response: Pick<Schemas['AppealCase'], 'unit' | 'nil' | 'document' | 'answer' | 'passage'> & {
    /** That of the contested part, whose statement is then the passage. */
    scale?: string | null;
  };
  children: ReactNode;
}

export type CaseFile = Schemas['AppealCaseFile'];

/** A verdict that an appeal could give. By default, it is named after its label. */
export interface VerdictChange {
  label: string;
  title?: string;
  effect?: string;
}

export interface RulingFieldsProps {
  file: CaseFile;
  label: string;
  onChange: (fields: Partial<Schemas['AppealRuling']>) => void;
}

export interface AppealForm {
  changesFor(file: CaseFile, task: Task): VerdictChange[];
  /** Asks for what the new verdict needs beside its label. */
  RulingFields(props: RulingFieldsProps): ReactElement | null;
  /** Says why an item is shown with a case, if it is not the contested one. */
  reasonToShow(file: CaseFile): string | null;
}

/**
 * All that the pages need to know about one form of item. The parts are declared as methods, so that a form may type
 * them with its own items: a page only ever gives a form those of its task.
 */
export interface ItemForm {
  /** The value that takes a label back: each of its fields, as null. */
  blank: Record<string, null>;
  /** How many questions a judge takes in advance, at most. */
  questionsAhead: number;
  /** One question, on the judge's screen and on the adjudicator's. */
  QuestionForm(props: QuestionFormProps): ReactElement;
  /** Rows of the help on keys. */
  KeyHelp(): ReactElement;
  /** A judged question, where an adjudicator checks verdicts and overrules them. */
  Review(props: ReviewProps): ReactElement;
  /** Other pages about a judged question, by the last part of their address. */
  reviewPages?: Record<string, (props: ReviewProps) => ReactElement>;
  /** An example of the practice set. */
  Exercise(props: ExerciseProps): ReactElement;
  /** The dialog in which an organizer makes up an example, if the form allows it. */
  WriteExample?(props: { onClose: () => void }): ReactElement;
  /** What there is to read about items, to hear an appeal or to pick an example. */
  Evidence(props: EvidenceProps): ReactElement;
  /** An item's own texts, in a list of items. */
  Excerpt(props: { item: object }): ReactElement;
  /** The response that an appeal is about, followed by `children`, its verdict. */
  Contested(props: ContestedProps): ReactElement;
  /** By default, an appeal can change a verdict to any other label. */
  appeals?: AppealForm;
  /** Several scales may have a category of the same name, so give the scale when it is known. */
  Label(props: { label: string; scale?: string; strong?: boolean }): ReactElement;
  /** A few words that tell an item, or an example, from the others of its question. */
  summaryOf(shown: object): string;
  /** Those of the task's scales on which an item is judged, with the categories that it may get. */
  scalesOf(item: object, scales: readonly Scale[]): Scale[];
  labelOf(value: object, scales: readonly Scale[]): string;
  /** What a value says beside its label. */
  detailOf?(value: object): string | null;
}
