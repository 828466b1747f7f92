import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { groupBy, sum } from '../evaluation/collections.js';
import { type BaseItem, type BaseJudgment, currentJudgments } from '../evaluation/judging.js';
import type { Question } from '../evaluation/model.js';
import type { ScoringInput } from '../evaluation/scores.js';
import { type AuditDraws, auditOf, type SecondJudging } from '../evaluation/second-judge.js';
import type { ItemType } from './item-type.js';

// A model as second judge, for any type of item. No verdict reads the model's labels: they only mark a judge's label as
// `seconded`, so that a publication keeps its verdicts whatever becomes of them.

/** `IS_SECONDED`, in SQL, makes the same draw. Packages are scored with it, so it must never change. */
const AUDIT_SEED = 'audit 1 ';
/** A tenth of all the values of four bytes. */
const AUDITED_BELOW = 0x1999999a;

/** Runs have other names in a package, so the items that name runs are drawn with their question. */
function isAudited(type: ItemType, item: BaseItem, question: Question): boolean {
  const drawn = item.runs ? question.id : createHash('sha256').update(type.identity(item, question)).digest('base64');
  return createHash('sha256').update(AUDIT_SEED).update(drawn).digest().readUInt32BE() < AUDITED_BELOW;
}

/** Only the categories count: a class, or the words that a judge marked, are people's alone. */
function saySame(type: ItemType, item: BaseItem, one: object, other: object): boolean {
  return isDeepStrictEqual(type.categoriesOf(item, one), type.categoriesOf(item, other));
}

/** Where an item that the model labelled stands. It does not hold the model's label. */
export interface Seconding {
  isAudited: boolean;
  /** Whether the first judge gave the model's label, and did not refer the item. Null while nobody has labelled it. */
  firstAgrees: boolean | null;
  /** Whether the second judge gave another label than the first. Null while there is none. */
  secondDiffers: boolean | null;
}

export interface SecondedItem<Judgment extends BaseJudgment> {
  seconding: Seconding;
  /** The labels that need no second person. */
  seconded: Judgment[];
}

/** `labels` are the judges' current ones, oldest first. `ofModel` has the fields of a value. */
export function compareWithModel<Judgment extends BaseJudgment>(
  type: ItemType,
  question: Question,
  item: BaseItem,
  labels: readonly Judgment[],
  ofModel: object,
): SecondedItem<Judgment> {
  const agrees = (label: Judgment): boolean => !label.referred && saySame(type, item, label, ofModel);
  const [first, second] = labels;
  const seconding = {
    isAudited: isAudited(type, item, question),
    firstAgrees: first ? agrees(first) : null,
    secondDiffers: first && second ? !saySame(type, item, first, second) : null,
  };
  return { seconding, seconded: first && !second && seconding.firstAgrees && !seconding.isAudited ? [first] : [] };
}

/** What the items of one question add to the audit. */
export function auditDrawsOf(items: readonly (BaseItem & { seconding?: Seconding })[]): AuditDraws[] {
  const compared = items.filter(
    ({ seconding }) => seconding?.isAudited && seconding.firstAgrees && seconding.secondDiffers !== null,
  );
  return [...groupBy(compared, (item) => (item.runs ? null : item)).values()].map((draw) => ({
    items: draw.length,
    differing: sum(draw, ({ seconding }) => Number(seconding?.secondDiffers)),
    count: 1,
  }));
}

function comparedItems(type: ItemType, input: ScoringInput): (SecondedItem<BaseJudgment> & { item: BaseItem })[] {
  const questions = new Map(input.questions.map((question) => [question.id, question]));
  const isAsked = ({ item }: { item: BaseItem }): boolean => questions.has(item.question);
  const questionOf = (item: BaseItem): Question => questions.get(item.question) as Question;
  const keyOf = (item: BaseItem): string => type.identity(item, questionOf(item));
  const own = (input.modelLabels ?? []).filter(({ model }) => model === input.setup.rules.judging.second);
  const ofModel = new Map(own.filter(isAsked).map((label) => [keyOf(label.item), label]));
  return [...currentJudgments(input.judgments.filter(isAsked), keyOf)].flatMap(([key, { item, byJudge }]) => {
    const label = ofModel.get(key);
    return label ? { item, ...compareWithModel(type, questionOf(item), item, [...byJudge.values()], label) } : [];
  });
}

/** Marks the labels that the second judge of the rules makes sufficient. Marks that are there already stay. */
export function withSecondJudge<Input extends ScoringInput>(type: ItemType | undefined, input: Input): Input {
  if (!type || input.setup.rules.judging.second === undefined) return input;
  const seconded = new Set(comparedItems(type, input).flatMap((compared) => compared.seconded));
  return { ...input, judgments: input.judgments.map((one) => (seconded.has(one) ? { ...one, seconded: true } : one)) };
}

/** Of an input that went through `withSecondJudge`. What was judged for later runs is left out. */
export function secondJudgingOf(type: ItemType | undefined, whole: ScoringInput): SecondJudging | null {
  const { setup } = whole;
  const model = setup.rules.judging.second;
  if (!type || model === undefined) return null;
  const questions = whole.questions.filter(({ withdrawn }) => withdrawn === null);
  const judgments = whole.judgments.filter(({ later }) => !later);
  const compared = comparedItems(type, { ...whole, questions, judgments });
  const verdicts = type.verdicts(setup, questions, judgments);
  const items = compared.map(({ item, seconding }) => ({ ...item, seconding }));
  return {
    model,
    verdicts: compared.filter(({ item }) => verdicts.of(item).source === 'model').length,
    audit: auditOf([...groupBy(items, ({ question }) => question).values()].flatMap(auditDrawsOf)),
  };
}
