import type { ItemColumn } from '../../evaluation/explanation.js';
import type { Scale } from '../../evaluation/judging.js';
import type { Localized } from '../../evaluation/language.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import type { NativeRecord } from '../../formats/native.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import type { Span } from '../kind-results.js';
import type { GradedItem } from './item.js';

/** One of the things that are graded in a response. */
export interface Part {
  /** Tells it from the response's other parts. Publications and appeals store it. */
  id: string;
  item: GradedItem;
  /** What a judge reads on its row. Null where the scale's title says it all. */
  statement: string | null;
  /** Where the statement stands in the answer. */
  span?: Span;
  /** It counts in fewer measures than the others. */
  isMinor?: boolean;
  /** No judge is asked about it. It still takes a verdict that comes from elsewhere. */
  isUnpooled?: boolean;
  /** The run's own copy of the document, if judges may read it where the corpus has none. */
  ownText?: string;
}

export interface RowContext {
  setup: TaskSetup;
  question: Question;
  /** What the row's run gave first for the question. Null if the row names no run. */
  response: RunResponse | null;
}

/** The kind's share of a table of judgments. The question, the run, the judge, the role and the label are common. */
export interface GradeTable extends Pick<TableShape, 'dialects' | 'synonyms'> {
  /** The usual ones, to show to users. */
  columns: readonly string[];
  /** All those that `itemsIn` reads. */
  ownColumns: readonly string[];
  /** Whether a row says all about its item, so that its run is not looked up. Palmares writes such rows. */
  standsAlone(row: Row): boolean;
  /** None after reporting what is wrong. */
  itemsIn(row: Row, context: RowContext): GradedItem[];
  /** Whether the item was graded on a scale that has changed since. Its label is then kept as it is written. */
  isFormer?(item: GradedItem, rules: TaskRules): boolean;
  /** The grade that a label off the scale stands for, where a verdict from elsewhere may have one. */
  gradeOffScale?(label: string): string | null;
  /** The cells of a row that stands alone. All items give the same columns. */
  cellsOf(item: GradedItem): NativeRecord;
  /** Other words for the grades, as a `vocabulary`. A category's value, title and number are always understood. */
  gradeWords?: ReadonlyMap<string, string>;
}

/** What differs among the kinds whose judges read a text, and give a grade on each row beside it. */
export interface GradedRules {
  /** Each category has a number, and a higher one is better. */
  scales(rules: TaskRules): Scale[];
  /** In the order of their rows. */
  partsOf(response: RunResponse, question: Question, setup: TaskSetup): Part[];
  /** The grade that stands when judges differ, or null for a dispute. By default, the task's `resolve` rule decides. */
  resolve?(grades: readonly string[], scale: Scale, rules: TaskRules): string | null;
  /** A scale on which most rows get one grade. A judge marks the others, may mark their words, and confirms the rest. */
  sparse?: { scale: string; rest: string };
  /** The grades that an item can take, where it remembers its scale. By default, those of the task's scale. */
  gradesFor?(item: GradedItem): string[];
  /** Whether what the item asks has been reworded or removed since it was made. */
  isSetAside?(item: GradedItem, question: Question, rules: TaskRules): boolean;
  /** Whether parts may have an `ownText` under these rules. */
  showsCopies?(rules: TaskRules): boolean;
  table: GradeTable;
  /** What tells one item from another, in the sheet of judgments. */
  itemColumns(setup: TaskSetup): ItemColumn[];
  /** By scale, what a model grader is told that a part's statement is. */
  statementTitles?: Readonly<Record<string, Localized>>;
  /** For the first sheet of a judge's workbook. */
  instructions: readonly [Localized, Localized][];
}

export function scaleOf(graded: GradedRules, id: string, rules: TaskRules): Scale | undefined {
  return graded.scales(rules).find((scale) => scale.id === id);
}

/** An averaged grade is its own number. */
export function numberOf(grade: string, scale: Scale): number {
  return scale.categories.find(({ value }) => value === grade)?.number ?? Number(grade);
}
