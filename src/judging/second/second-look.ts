import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { compareCodePoints, groupBy } from '../../evaluation/collections.js';
import { CATEGORY_SEPARATOR } from '../../evaluation/judging.js';
import type { Question } from '../../evaluation/model.js';
import { rows } from '../../platform/database/sql.js';
import { found, Refusal } from '../../platform/refusal.js';
import { countedQuestions, questionOf } from '../../questions/questions.store.js';
import { decisionBy, digest, isDecision, isShown, verdictsWithout } from '../adjudication/adjudicator-view.js';
import { loadChecks } from '../adjudication/verdict-checks.js';
import { itemTypeOf, labelOf } from '../item-types.js';
import { loadModelLabels, type StoredModelLabel } from '../models/model-labels.store.js';
import { loadPool, poolInParts, type PoolItem } from '../task-pool.js';
import type { ModelOpinion, SecondLook } from './second-look.dto.js';

const MOST_LISTED = 1000;

const NO_SECOND_LOOK = new Refusal(409, 'no-second-look', {
  en: 'This task has no second look. An organizer can choose a model for it, in the task’s rules.',
  fr: 'Cette tâche n’a pas de réexamen. Un organisateur peut choisir un modèle pour cela, dans les règles de la tâche.',
});

const DECIDE_FIRST = new Refusal(409, 'decide-first', {
  en: 'Confirm or overrule this verdict first. You can then read what the model said.',
  fr: 'Confirmez ou infirmez d’abord ce verdict. Vous pourrez ensuite lire ce qu’en dit le modèle.',
});

/** A verdict on an item that the model labelled. */
interface Opposed {
  item: PoolItem;
  /** Before any adjudication, so that an overruled verdict stays on the list. */
  verdict: string;
  ofModel: StoredModelLabel;
}

/** Each adjudicator has their own, since only who has decided may read the model's label. */
const checkOf = ({ item, verdict }: Opposed, judgeId: string): string =>
  digest('second look', item.id, verdict, judgeId);

const placeOf = ({ item }: Opposed): string => digest('second look', item.id);

function isDecidedBy(judgeId: string, opposed: Opposed, checks: ReadonlySet<string>): boolean {
  return checks.has(checkOf(opposed, judgeId)) || opposed.item.judgments.some(decisionBy(judgeId));
}

function modelOf({ task }: TaskRef): string {
  const { secondLook } = task.rules.judging;
  if (secondLook === undefined) throw NO_SECOND_LOOK;
  return secondLook;
}

async function opposedAmong(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
  items: readonly PoolItem[],
): Promise<Opposed[]> {
  const { rules } = ref.task;
  const model = modelOf(ref);
  const ids = questions.map(({ id }) => id);
  const labels = new Map((await loadModelLabels(manager, ref.task, ids, model)).map((label) => [label.itemId, label]));
  const scales = itemTypeOf(ref.task).scales(rules);
  const categories = new Set(scales.flatMap((scale) => scale.categories.map(({ value }) => value)));
  const judged = verdictsWithout(ref, questions, items, isDecision);
  return items.filter(isShown).flatMap((item) => {
    const ofModel = labels.get(item.id);
    const { label: verdict, source } = judged.of(item);
    if (!ofModel || verdict === null) return [];
    // A verdict with one label shows that the second judge agreed, and a mean of grades is one that no model can give.
    const tellsItself = source === 'model' && model === rules.judging.second;
    const isGrade = verdict.split(CATEGORY_SEPARATOR).every((category) => categories.has(category));
    return tellsItself || !isGrade ? [] : { item, verdict, ofModel };
  });
}

/** Those that the model contradicts, and for each another with the same label, so that being offered tells nothing. */
function offeredAmong(ref: TaskRef, opposed: readonly Opposed[]): Opposed[] {
  const type = itemTypeOf(ref.task);
  const isContradicted = ({ item, verdict, ofModel }: Opposed): boolean => labelOf(type, item, ofModel) !== verdict;
  const sortOf = ({ item, verdict, ofModel }: Opposed): string =>
    JSON.stringify([...type.categoriesOf(item, ofModel).keys(), verdict]);
  return [...groupBy(opposed, sortOf).values()].flatMap((alike) => {
    const contradicted = alike.filter(isContradicted);
    // Drawn apart from their places, or they would all come first.
    const others = alike.filter((one) => !isContradicted(one)).map((one) => ({ one, draw: digest(one.item.id) }));
    const drawn = others.sort((a, b) => compareCodePoints(a.draw, b.draw)).slice(0, contradicted.length);
    return [...contradicted, ...drawn.map(({ one }) => one)];
  });
}

async function checkersOf(manager: EntityManager, { task }: TaskRef): Promise<string[]> {
  const sql = 'SELECT DISTINCT judge_id AS id FROM verdict_checks WHERE task_id = $1';
  return (await rows<{ id: string }>(manager, sql, [task.id])).map(({ id }) => id);
}

export async function listSecondLook(manager: EntityManager, ref: TaskRef, judgeId: string): Promise<SecondLook> {
  modelOf(ref);
  const checks = await loadChecks(manager, ref);
  const checkers = await checkersOf(manager, ref);
  const lineOf = (opposed: Opposed): SecondLook['items'][number] & { place: string } => {
    const { item, verdict } = opposed;
    const isSeen = item.judgments.some(isDecision) || checkers.some((id) => checks.has(checkOf(opposed, id)));
    const outcome = item.verdict.label !== verdict ? 'overruled' : isSeen ? 'confirmed' : 'open';
    return {
      check: checkOf(opposed, judgeId),
      id: item.id,
      question: item.question,
      verdict,
      outcome,
      decidedByMe: isDecidedBy(judgeId, opposed, checks),
      place: `${Number(outcome !== 'open')} ${placeOf(opposed)}`,
    };
  };

  let total = 0;
  let listed: ReturnType<typeof lineOf>[] = [];
  for await (const { questions, items } of poolInParts(manager, ref, await countedQuestions(manager, ref.task))) {
    const lines = offeredAmong(ref, await opposedAmong(manager, ref, questions, items)).map(lineOf);
    total += lines.length;
    listed = [...listed, ...lines].sort((a, b) => compareCodePoints(a.place, b.place)).slice(0, MOST_LISTED);
  }
  return { total, items: listed.map(({ place, ...line }) => line) };
}

/** What the model said of an item, for an adjudicator who has confirmed or overruled its verdict. */
export async function opinionOn(
  manager: EntityManager,
  ref: TaskRef,
  itemId: string,
  judgeId: string,
): Promise<ModelOpinion> {
  const sql = 'SELECT question FROM items WHERE task_id = $1 AND id = $2';
  const [row] = await rows<{ question: string }>(manager, sql, [ref.task.id, itemId]);
  const questions = [await questionOf(manager, ref.task, found(row).question)];
  const all = await opposedAmong(manager, ref, questions, await loadPool(manager, ref, questions));
  const opposed = all.find(({ item }) => item.id === itemId);
  // One refusal for every cause, so that it does not tell which items the model labelled.
  if (!opposed || !isDecidedBy(judgeId, opposed, await loadChecks(manager, ref))) throw DECIDE_FIRST;
  const { item, ofModel } = opposed;
  const type = itemTypeOf(ref.task);
  const [scale = null, otherScale] = type.categoriesOf(item, ofModel).keys();
  const label = labelOf(type, item, ofModel);
  return { model: ofModel.model, label, scale: otherScale ? null : scale, reason: ofModel.reason };
}
