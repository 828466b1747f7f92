import type { z } from 'zod';
import type { findInconsistencies } from './qa/scoring/inconsistencies.js';
import type { JudgedQuestion } from '../evaluation/judged-task.js';
import type { BaseItem, BaseJudgment, BaseVerdict, JudgmentRole, Scale } from '../evaluation/judging.js';
import type { Localized } from '../evaluation/language.js';
import type { CorpusDocument, Question, RunResponse, Unit } from '../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput } from '../evaluation/scores.js';
import type { RowTexts } from '../outputs/judge-workbook/write.js';
import type { JudgmentTable } from './judgment-table.js';

export type ShownDocument = Pick<CorpusDocument, 'id' | 'title' | 'text'>;

/** A response that an item stands for. Its run and its rank must never reach a judge. */
export interface PooledResponse extends RunResponse {
  run: string;
  /** The ids of all the items that it makes. */
  items: string[];
}

export interface ItemContext {
  setup: TaskSetup;
  question: Question;
  /** Those that the item stands for. */
  responses: readonly PooledResponse[];
}

/** The shapes that one judging screen works with. Several types of item can share a screen. */
export interface ItemForm {
  /** Chooses the screen's component. */
  id: string;
  /** Starts the names of its schemas in the API. */
  prefix: string;
  /** What is stored of an item, beside its question and its runs. */
  content: z.ZodObject;
  /** What a judge is shown of an item. */
  shown: z.ZodObject;
  /** What is stored of a judgment. */
  value: z.ZodObject;
  /** A value's categories, as one text. */
  label: z.ZodType<string>;
  /** What a request gives for a judgment, or to take one back. */
  given: z.ZodObject;
  /** What a practice example shows before its label. */
  example: z.ZodObject;
}

/** A judgment that does not fit its item. */
export class WrongValue extends Error {
  constructor(readonly text: Localized) {
    super(text.en);
  }
}

/** An item with the judgments that count on it. */
export type JudgedItem<Item extends BaseItem = BaseItem, Value = object> = Item & {
  judgments: readonly (BaseJudgment<Item> & Value)[];
  /** A live run gives it, or the plan has it. */
  pooled: boolean;
};

export type PlanInput = Pick<ScoringInput, 'setup' | 'questions' | 'runs'>;

/**
 * What judges label in a kind of task. The pool, leases, the browser's queue, practice, adjudication, appeals,
 * agreement and the judge's workbook are written once, against this.
 */
export interface ItemType<
  Item extends BaseItem = BaseItem,
  Value extends object = object,
  Shown extends object = object,
> {
  form: ItemForm;
  /** False where judgments are averaged: there is then no verdict to adjudicate or to appeal. */
  isDisputable: boolean;
  /** Whether the task's settings ask judges for anything. */
  isAsked(rules: TaskRules): boolean;

  /** Either each response makes its items, and equal ones are judged once... */
  itemsOf?(response: RunResponse, question: Question, setup: TaskSetup): Item[];
  /** ...or the items are chosen from all the runs. Those that judges have `begun` stay. */
  plan?(input: PlanInput, begun: readonly Item[]): Item[];
  /** Items with the same identity are one. */
  identity(item: Item, question: Question): string;
  /** The item's own text, which orders the items and names one in a message. It tells nothing of runs. */
  textOf(item: Item): string;

  documentsOf(item: Item, context: ItemContext): string[];
  /** Null when the responses that it is about are gone. */
  show(item: Item & { id: string }, context: ItemContext, documents: readonly ShownDocument[]): Shown | null;
  exampleOf(shown: Shown, question: Question, documents: readonly ShownDocument[]): object;

  table: JudgmentTable<BaseJudgment<Item> & Value>;
  /** How its items look in a judge's workbook. */
  workbook: {
    instructions: readonly [Localized, Localized][];
    rowOf(shown: Shown & { id: string }): RowTexts;
  };

  scales(rules: TaskRules): Scale[];
  /** The scales on which a shown item, or an example, is judged, each with the categories that it may get. */
  scalesOf(shown: Shown, rules: TaskRules): Scale[];
  /** A value's category on each of its scales. */
  categoriesOf(item: Item, value: Value): Map<string, string>;
  /** The value that says this label, and nothing more. */
  valueOfLabel(label: string, rules: TaskRules): Value;
  /** The value to store, or null to take one back. Throws `WrongValue`. `shown` costs a query. */
  accept(
    given: Partial<Value>,
    item: Item,
    context: { role: JudgmentRole; rules: TaskRules; question: Pick<Question, 'type'>; shown(): Promise<Shown | null> },
  ): Promise<Value | null>;
  /** Where a file may give part of a value: what an imported one makes of the one imported before. */
  merge?(earlier: Value, later: Value): Value;

  /** Each verdict has its value's fields. A question's verdicts depend on its own judgments alone. */
  verdicts(
    setup: TaskSetup,
    questions: readonly Question[],
    judgments: readonly (BaseJudgment<Item> & Value)[],
  ): { of(item: Item): BaseVerdict };
  /** What does not fit together among the verdicts of one question. */
  findInconsistencies?: typeof findInconsistencies;
  /** Where decisions on one question put its items, decided or not. Null takes a placement back. */
  placementsFor?(
    setup: TaskSetup,
    question: Question,
    items: readonly (JudgedItem<Item, Value> & { placedIn: string | null })[],
    decisions: ReadonlyMap<Item, BaseJudgment<Item> & Value & { seen?: readonly string[] }>,
  ): ReadonlyMap<Item, string | null> | 'stale';
  /** The item behind a published response's verdict, and that verdict. With no unit: the response as a whole. */
  contested(
    response: Omit<RunResponse, 'score'> & { run: string; unit: Unit | null; label: string | null },
    published: JudgedQuestion,
    setup: TaskSetup,
  ): { item: Item; label: string } | null;
}

/** The fields of `record` that a schema names. */
export function fieldsIn(schema: z.ZodObject, record: object): Record<string, unknown> {
  const fields = record as Record<string, unknown>;
  return Object.fromEntries(Object.keys(schema.shape).map((name) => [name, fields[name] ?? null]));
}
