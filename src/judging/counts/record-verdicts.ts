import type { EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../../campaigns/task.entity.js';
import { countEach, groupBy } from '../../evaluation/collections.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { kindOf } from '../../kinds/index.js';
import type { ItemType } from '../../kinds/item-type.js';
import { questionsOf } from '../../questions/questions.store.js';
import { isShown } from '../adjudication/adjudicator-view.js';
import { countSpecialistLabels, ordinarySlots } from '../assignments.store.js';
import { awaitedDocument, needsJudges } from '../pool.store.js';
import { secondKeysOf } from '../second/second-counts.js';
import type { PoolItem } from '../task-pool.js';
import * as store from './counts.store.js';
import {
  keyOf,
  labelsKeysOf,
  labelsOn,
  type QueueKey,
  type SeatsKey,
  type SecondStage,
  type StageKey,
} from './keys.js';
import { countWork } from './work.js';

/** All that a run can change about an item. It is kept for each item, so that the counts can take the old one off. */
export type Standing = [stage: StageKey, queue: QueueKey[], seats: SeatsKey | null, awaitedDocument?: string];

/** These depend on a question's judgments alone, and are counted again with the whole question. */
const OF_JUDGMENTS: readonly store.Topic[] = ['labels', 'work', 'minute', 'second'];

/** These follow from the standings, and are also kept by question. */
const OF_STANDINGS: readonly store.Topic[] = ['queue', 'seats'];

/** What to add to the counts. */
class Changes {
  private readonly byName = new Map<string, store.QuestionCount>();

  add(question: string, topic: store.Topic, key: string, count: number): void {
    const name = `${topic} ${key}\0${question}`;
    const known = this.byName.get(name);
    if (known) known.count += count;
    else this.byName.set(name, { question, topic, key, count });
  }

  addStandings(standings: readonly store.ItemStanding[], sign: 1 | -1): void {
    for (const [question, own] of groupBy(standings, (one) => one.question)) {
      for (const [standing, items] of countEach(own.map((one) => one.standing))) {
        const [stage, queue, seats, document] = JSON.parse(standing) as Standing;
        this.add(question, 'stage', keyOf(stage), sign * items);
        for (const sort of queue) this.add(question, 'queue', keyOf(sort), sign * items);
        if (seats) this.add(question, 'seats', keyOf(seats), sign * items);
        if (document !== undefined) this.add(question, 'document', document, sign * items);
      }
    }
  }

  get all(): store.QuestionCount[] {
    return [...this.byName.values()].filter(({ count }) => count !== 0);
  }
}

function queueOf(item: PoolItem): QueueKey[] {
  if (!isShown(item)) return [];
  if (item.verdict.state === 'disputed') return ['shown', 'disputed'];
  return item.verdict.source === 'adjudicator' ? ['shown', 'adjudicated'] : ['shown'];
}

/** By item. The mark only matters to an item that has some of its labels, where specialists have slots of their own. */
async function specialistLabels(
  manager: EntityManager,
  task: Task,
  items: readonly PoolItem[],
): Promise<Map<string, number>> {
  const { judges } = task.rules.judging;
  if (ordinarySlots(task) === judges) return new Map();
  const begun = items.filter((item) => item.judgments.length > 0 && labelsOn(item).length < judges);
  const ids = begun.map(({ id }) => id);
  return countSpecialistLabels(manager, ids);
}

function secondStageOf({ verdict, seconding }: PoolItem): [SecondStage] | [] {
  if (verdict.source === 'model') return ['settled'];
  return seconding?.firstAgrees === null && !seconding.isAudited ? ['possible'] : [];
}

function seatsOf(item: PoolItem, judges: string[], specialists: number): SeatsKey {
  return item.judgments.some(({ seconded }) => seconded) ? [judges, specialists, true] : [judges, specialists];
}

/** An item that no live run gives has no standing. */
async function standingsNow(
  manager: EntityManager,
  task: Task,
  wholeQuestions: ReadonlySet<string>,
  items: readonly PoolItem[],
): Promise<store.ItemStanding[]> {
  const specialists = await specialistLabels(manager, task, items);
  return items.flatMap((item) => {
    const { id, question, bestRank, live, verdict } = item;
    if (bestRank === null) return [];
    const judges = labelsOn(item).map(({ judge }) => judge);
    const standing: Standing = [
      [bestRank, wholeQuestions.has(question), live, verdict.state, judges.length, ...secondStageOf(item)],
      queueOf(item),
      needsJudges(item) ? seatsOf(item, judges, specialists.get(id) ?? 0) : null,
    ];
    const awaited = awaitedDocument(item);
    if (awaited !== null) standing.push(awaited);
    return { question, item: id, standing: JSON.stringify(standing) };
  });
}

function countLabels(
  changes: Changes,
  type: ItemType,
  rules: TaskRules,
  question: Question,
  items: readonly PoolItem[],
): void {
  const patterns = countEach(items.flatMap((item) => labelsKeysOf(type, rules, question, item)));
  for (const [key, count] of patterns) changes.add(question.id, 'labels', key, count);
  for (const [key, count] of countEach(secondKeysOf(items))) changes.add(question.id, 'second', key, count);
  const byJudge = countEach(items.flatMap(labelsOn).map(({ judge }) => judge));
  for (const [judge, count] of byJudge) changes.add(question.id, 'work', keyOf([judge, 'labels']), count);
}

interface Recount {
  changed: store.ItemStanding[];
  gone: store.ItemStanding[];
  counts: store.QuestionCount[];
}

/** How the stored rows differ from these items. */
async function recount(
  manager: EntityManager,
  task: Task,
  questionIds: readonly string[],
  items: readonly PoolItem[],
  complete: boolean,
): Promise<Recount> {
  const type = kindOf(task.kind).itemType;
  if (!type) return { changed: [], gone: [], counts: [] };
  const questions = await questionsOf(manager, task, questionIds);
  const whole = new Set(questions.filter((one) => type.typesJudgedWhole.includes(one.type)).map(({ id }) => id));
  const now = await standingsNow(manager, task, whole, items);
  const before = complete
    ? await store.standingsOn(manager, task.id, questionIds)
    : await store.standingsOf(manager, task.id, now);

  const known = new Map(before.map(({ item, standing }) => [item, standing]));
  const current = new Set(now.map(({ item }) => item));
  const changed = now.filter(({ item, standing }) => known.get(item) !== standing);
  const gone = before.filter(({ item }) => !current.has(item));

  const changes = new Changes();
  changes.addStandings(before, -1);
  changes.addStandings(now, 1);
  if (complete) {
    for (const { question, topic, key, count } of await store.countsOn(manager, task.id, questionIds)) {
      if (OF_JUDGMENTS.includes(topic)) changes.add(question, topic, key, -count);
    }
    for (const { question, topic, key, count } of await countWork(manager, task.id, questionIds)) {
      changes.add(question, topic, key, count);
    }
    const pools = groupBy(items, (item) => item.question);
    for (const question of questions) countLabels(changes, type, task.rules, question, pools.get(question.id) ?? []);
  }
  return { changed, gone, counts: changes.all };
}

/**
 * Brings the counts in step with these items, in the transaction that updates the task's scores. With `complete`, they
 * are all the items of those questions, and a question that is withdrawn or deleted comes with none. Otherwise a new
 * run gave them, and no judgment has changed.
 */
export async function recordVerdicts(
  manager: EntityManager,
  { task }: TaskRef,
  questionIds: readonly string[],
  items: readonly PoolItem[],
  { complete }: { complete: boolean },
): Promise<void> {
  const { changed, gone, counts } = await recount(manager, task, questionIds, items, complete);
  await store.saveStandings(manager, task.id, changed, gone);
  await store.addCounts(manager, task.id, counts);
}

/** What these questions' counts lack, or have too much of, for their items' stored standings. */
async function driftFromStandings(
  manager: EntityManager,
  task: Task,
  questionIds: readonly string[],
): Promise<store.QuestionCount[]> {
  const changes = new Changes();
  changes.addStandings(await store.standingsOn(manager, task.id, questionIds), 1);
  for (const { question, topic, key, count } of await store.countsOn(manager, task.id, questionIds)) {
    changes.add(question, topic, key, -count);
  }
  return changes.all.filter(({ topic }) => OF_STANDINGS.includes(topic));
}

/** The ids of the questions whose stored counts are not those of these items, which are all of theirs. */
export async function miscountedQuestions(
  manager: EntityManager,
  { task }: TaskRef,
  questionIds: readonly string[],
  items: readonly PoolItem[],
): Promise<string[]> {
  const { changed, gone, counts } = await recount(manager, task, questionIds, items, true);
  // Labels leave the counts by minute as they grow old.
  const lasting = counts.filter(({ topic }) => topic !== 'minute');
  const drift = await driftFromStandings(manager, task, questionIds);
  return [...changed, ...gone, ...lasting, ...drift].map(({ question }) => question);
}

/** Whether the task's totals, which only ever change by difference, are no longer the sums of the stored rows. */
export async function hasMiscountedTotals(manager: EntityManager, { task }: TaskRef): Promise<boolean> {
  const changes = new Changes();
  const add = (topic: store.Topic, key: string, count: number): void => changes.add('', topic, key, count);
  for (const { standing, items } of await store.itemsByStanding(manager, task.id)) {
    const [stage, , , document] = JSON.parse(standing) as Standing;
    add('stage', keyOf(stage), items);
    if (document !== undefined) add('document', document, items);
  }
  for (const { topic, key, count } of await store.totalsBeyondQuestions(manager, task.id)) add(topic, key, -count);
  return changes.all.length > 0;
}
