import type { z } from 'zod';
import type { JudgedQuestion } from '../evaluation/judged-task.js';
import type { BaseItem, BaseJudgment, BaseVerdict, JudgmentRole, Scale } from '../evaluation/judging.js';
import type { Localized } from '../evaluation/language.js';
import type { CorpusDocument, Question, QuestionType, RunResponse, Unit } from '../evaluation/model.js';
import type { Judging, TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput } from '../evaluation/scores.js';
import type { WorkbookLayout } from '../outputs/judge-workbook/columns.js';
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
  /** Names these shapes in the API. By default, it also chooses the screen's component. */
  id: string;
  /** What the API and stored publications call this way of judging. */
  judging: Judging;
  /** Starts the names of its schemas in the API. */
  prefix: string;
  /** What is stored of an item, beside its question and its runs. Items are sorted by these fields, in their order. */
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
  /** What the adjudicator of an appeal gets beside the items. A listener on `AppealHooks.opening` fills it in. */
  caseDetails: z.ZodObject;
}

/** One of the texts that a model reads of an item. */
export interface TextPart {
  title: Localized;
  text: string;
  /** Marks a text that is only consulted. If it is long, it is cut around these words, the most telling first. */
  about?: readonly string[];
}

export function documentPart({ title, text }: ShownDocument, about: readonly string[]): TextPart {
  return { title: { en: 'Document', fr: 'Document' }, text: title ? `${title}\n${text}` : text, about };
}

/** What a model grader is given, beside the scales. */
export interface ItemReading<Example extends object = object> {
  /** What the categories mean, where their titles do not say it. */
  instructions(setup: TaskSetup): Localized[];
  /** From `exampleOf` an item, or from a practice example. So a model gets no more than a judge does. */
  partsOf(example: Example): TextPart[];
}

/** A judgment that does not fit its item. */
export class WrongValue extends Error {
  constructor(readonly text: Localized) {
    super(text.en);
  }
}

/** A published verdict that a team may appeal against. */
export interface ContestedVerdict<Item extends BaseItem = BaseItem> {
  /** Null when the verdict comes from the question's key, and no judge gave it. */
  item: Item | null;
  label: string;
  /** Another verdict could give the response more. */
  mayImprove: boolean;
}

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
  /** Chooses a component of the kind's own for these shapes, by its name in the UI's `kinds/forms.ts`. */
  formId?: string;
  /** False where judgments are averaged: there is then no verdict to adjudicate or to appeal. */
  isDisputable: boolean;
  /** Whether the task's settings ask judges for anything. */
  isAsked(rules: TaskRules): boolean;
  /** The items of such a question are judged together: no depth leaves one out, and none is settled alone for practice. */
  typesJudgedWhole: readonly QuestionType[];
  /** Its settings say which ranks are pooled, so the task offers no depth of judging beside them. */
  hasOwnDepth?: true;

  /** Either each response makes its items, and equal ones are judged once... */
  itemsOf?(response: RunResponse, question: Question, setup: TaskSetup): Item[];
  /** An edit of the question or of the settings can change which items a response makes. */
  itemsFollowTask?: true;
  /** ...or the items are chosen from all the runs. Those that judges have `begun` stay. */
  plan?(input: PlanInput, begun: readonly Item[]): Item[];
  /** Items with the same identity are one. */
  identity(item: Item, question: Question): string;
  /** The item's own text, which names it in a message. It tells nothing of runs. */
  textOf(item: Item): string;

  documentsOf(item: Item, context: ItemContext): string[];
  /** The document without which the item cannot be judged. Where the corpus is external, the item waits for it. */
  documentNeeded?(item: Item): string | null;
  /** Where a run may bring its own copy of that document, which judges then read in its place. */
  copies?: { areShown(rules: TaskRules): boolean; existFor(item: Item, context: ItemContext): boolean };
  /** What there is to read beside the corpus's `documents`. It joins them, and is sent once for all its items. */
  textsOf?(item: Item, context: ItemContext, documents: readonly ShownDocument[]): ShownDocument[];
  /** Null when the responses that it is about are gone. */
  show(item: Item & { id: string }, context: ItemContext, documents: readonly ShownDocument[]): Shown | null;
  exampleOf(shown: Shown, question: Question, documents: readonly ShownDocument[]): object;
  reading: ItemReading;

  table: JudgmentTable<BaseJudgment<Item> & Value>;
  workbook: WorkbookLayout<Shown & { id: string }>;

  scales(rules: TaskRules): Scale[];
  /** The scales on which a shown item, or an example, is judged, each with the categories that it may get. */
  scalesOf(shown: Shown, rules: TaskRules): Scale[];
  /** Whether what it asks has been reworded or removed since. Its labels then count in no score or agreement. */
  isSetAside?(item: Item, question: Question, rules: TaskRules): boolean;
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
  /** The verdict on one unit or one part of a published response. With neither: on the response as a whole. */
  contested(
    response: Omit<RunResponse, 'score'> & { run: string; unit: Unit | null; part?: string; label: string | null },
    published: JudgedQuestion,
    setup: TaskSetup,
  ): ContestedVerdict<Item> | null;
}

/** The fields of `record` that a schema names. */
export function fieldsIn(schema: z.ZodObject, record: object): Record<string, unknown> {
  const fields = record as Record<string, unknown>;
  return Object.fromEntries(Object.keys(schema.shape).map((name) => [name, fields[name] ?? null]));
}
