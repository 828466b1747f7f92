import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import { countEach, groupBy } from '../../evaluation/collections.js';
import type { BaseVerdict } from '../../evaluation/judging.js';
import type { Question, QuestionType } from '../../evaluation/model.js';
import type { ItemType } from '../../kinds/item-type.js';
import { rows } from '../../platform/database/sql.js';
import { countedQuestions } from '../../questions/questions.store.js';
import { itemTypeOf } from '../item-types.js';
import { loadPool, type PoolItem } from '../task-pool.js';

/** An item without its texts. */
export interface TalliedItem
  extends Pick<PoolItem, 'id' | 'question' | 'bestRank' | 'live'>, Pick<BaseVerdict, 'state' | 'label'> {
  type: QuestionType;
  judges: readonly string[];
  /** For each scale that it was judged on, each judge's category. */
  categories: ReadonlyMap<string, ReadonlyMap<string, string>>;
}

/** An item on one of its scales. */
export interface RatedItem extends TalliedItem {
  unit: string;
  /** By judge id. */
  labels: ReadonlyMap<string, string>;
}

export function onEachScale(items: readonly TalliedItem[]): RatedItem[] {
  return items.flatMap((item) => [...item.categories].map(([unit, labels]) => ({ ...item, unit, labels })));
}

export interface QuestionTally {
  question: Question;
  items: TalliedItem[];
}

type Stamped = QuestionTally & { stamp: string };

const TASKS_KEPT = 8;
/** Few enough for judges' requests to be served between two batches. */
const QUESTIONS_A_BATCH = 25;

/** Judgments and their setting aside are only ever added, so their counts change whenever a verdict can. */
const STAMPS = `
  SELECT i.question, concat_ws(' ', count(*), count(j.id), count(s.judgment_id),
    sum(hashtext(i.id::text)) FILTER (WHERE i.needs_judges AND i.runs IS NOT NULL),
    (SELECT md5(string_agg(concat(id, status, standing), '' ORDER BY id)) FROM runs WHERE task_id = $1)) AS stamp
  FROM items i LEFT JOIN judgments j ON j.item_id = i.id LEFT JOIN judgments_set_aside s ON s.judgment_id = j.id
  WHERE i.task_id = $1 GROUP BY i.question`;

function tallyItem(type: ItemType, question: Question, item: PoolItem): TalliedItem {
  const { id, bestRank, live } = item;
  const { state, label } = item.verdict;
  const byJudges = item.judgments.filter(({ role }) => role === 'judge');
  const categories = new Map<string, Map<string, string>>();
  for (const judgment of byJudges) {
    for (const [scale, category] of type.categoriesOf(item, judgment)) {
      categories.set(scale, (categories.get(scale) ?? new Map()).set(judgment.judge ?? '', category));
    }
  }
  const judges = byJudges.map(({ judge }) => judge ?? '');
  return { id, question: question.id, type: question.type, bestRank, live, state, label, judges, categories };
}

async function tallyAll(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<QuestionTally[]> {
  const pools = groupBy(await loadPool(manager, ref, questions), (item) => item.question);
  return questions.map((question) => {
    const items = (pools.get(question.id) ?? []).map((item) => tallyItem(itemTypeOf(ref.task), question, item));
    return { question, items };
  });
}

/** Where each question's judging stands. Pages ask often, so only the questions that changed are read again. */
@Injectable()
export class Tallies {
  private readonly known = new Map<string, Map<string, Stamped>>();

  constructor(private readonly dataSource: DataSource) {}

  /** Without the withdrawn questions. */
  async of(ref: TaskRef): Promise<QuestionTally[]> {
    const { manager } = this.dataSource;
    const { task } = ref;
    const questions = await countedQuestions(manager, task);
    // Read before the pool: what changes in between then differs from its stamp, and is read again next time.
    const counted = await rows<{ question: string; stamp: string }>(manager, STAMPS, [task.id]);
    const counts = new Map(counted.map(({ question, stamp }) => [question, stamp]));
    const rules = JSON.stringify([setupOf(ref), task.judgingDepth]);
    const stampOf = (question: Question): string => JSON.stringify([counts.get(question.id), question]) + rules;

    const tallies = new Map(this.known.get(task.id));
    const stale = questions.filter((question) => tallies.get(question.id)?.stamp !== stampOf(question));
    for (let start = 0; start < stale.length; start += QUESTIONS_A_BATCH) {
      for (const one of await tallyAll(manager, ref, stale.slice(start, start + QUESTIONS_A_BATCH))) {
        tallies.set(one.question.id, { ...one, stamp: stampOf(one.question) });
      }
    }
    const current = questions.flatMap(({ id }) => tallies.get(id) ?? []);
    this.keep(task.id, current);
    return current;
  }

  private keep(taskId: string, tallies: readonly Stamped[]): void {
    this.known.delete(taskId);
    this.known.set(taskId, new Map(tallies.map((one) => [one.question.id, one])));
    for (const oldest of [...this.known.keys()].slice(0, -TASKS_KEPT)) this.known.delete(oldest);
  }
}

export function countStates(items: readonly TalliedItem[]): Record<'items' | BaseVerdict['state'], number> {
  const states = items.filter(({ live }) => live).map(({ state }) => state);
  return { items: states.length, settled: 0, awaiting: 0, disputed: 0, ...Object.fromEntries(countEach(states)) };
}
