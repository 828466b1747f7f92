import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import { type NilStatus, nilStatusOf } from '../../evaluation/answer-key.js';
import { groupBy } from '../../evaluation/collections.js';
import type { Label, Question, QuestionType, Unit } from '../../evaluation/model.js';
import type { Verdict } from '../../evaluation/verdicts.js';
import { judgingOf } from '../../kinds/index.js';
import { rows } from '../../platform/database/sql.js';
import { Questions } from '../../questions/questions.service.js';
import { loadBallots, type StoredBallot } from '../ballots/ballot-store.js';
import { loadPool, type PoolItem } from '../task-pool.js';

/** An item without its texts. */
export interface TalliedItem extends Pick<PoolItem, 'id' | 'question' | 'bestRank' | 'live'> {
  unit: Unit;
  type: QuestionType;
  state: Verdict['state'];
  /** By judge id. */
  labels: ReadonlyMap<string, Label>;
  /** Those who labelled it or, if it is a ballot, voted. */
  judges: readonly string[];
}

export interface QuestionTally {
  question: Question;
  nilStatus: NilStatus;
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

function tally(question: Question, pool: readonly PoolItem[]): QuestionTally {
  const settled = pool.filter(({ verdict }) => verdict.state === 'settled' && verdict.source !== 'loose');
  const items = pool.map(({ id, unit, bestRank, live, verdict: { state }, judgments }) => {
    const labels = new Map(judgments.filter(({ role }) => role === 'judge').map((j) => [j.judge ?? '', j.label]));
    return {
      id,
      question: question.id,
      type: question.type,
      unit,
      bestRank,
      live,
      state,
      labels,
      judges: [...labels.keys()],
    };
  });
  const verdicts = settled.map((item) => ({ item, verdict: item.verdict }));
  return { question, nilStatus: nilStatusOf(question, verdicts), items };
}

function tallyBallots(question: Question, ballots: readonly StoredBallot[], needed: number): QuestionTally {
  const items = ballots.map(({ id, wanted, votes }): TalliedItem => ({
    ...{ id, question: question.id, type: question.type, unit: 'answer', bestRank: wanted ? 1 : null, live: wanted },
    ...{
      state: votes.length < needed ? 'awaiting' : 'settled',
      labels: new Map(),
      judges: votes.map(({ judge }) => judge),
    },
  }));
  return { question, nilStatus: 'answerable', items };
}

async function tallyAll(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
): Promise<QuestionTally[]> {
  if (judgingOf(ref.task) === 'labels') {
    const pools = groupBy(await loadPool(manager, ref, questions), (item) => item.question);
    return questions.map((one) => tally(one, pools.get(one.id) ?? []));
  }
  const ballots = groupBy(
    await loadBallots(
      manager,
      ref.task,
      questions.map(({ id }) => id),
    ),
    ({ question }) => question,
  );
  return questions.map((one) => tallyBallots(one, ballots.get(one.id) ?? [], ref.task.rules.judging.judges));
}

/** Where each question's judging stands. Pages ask often, so only the questions that changed are read again. */
@Injectable()
export class Tallies {
  private readonly known = new Map<string, Map<string, Stamped>>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
  ) {}

  /** Without the withdrawn questions. */
  async of(ref: TaskRef): Promise<QuestionTally[]> {
    const { manager } = this.dataSource;
    const { task } = ref;
    const questions = (await this.questions.of(manager, task)).filter(({ withdrawn }) => withdrawn === null);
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

export function countStates(items: readonly TalliedItem[]): Record<'items' | Verdict['state'], number> {
  const counts = { items: 0, settled: 0, awaiting: 0, disputed: 0 };
  for (const { live, state } of items) {
    if (!live) continue;
    counts.items++;
    counts[state]++;
  }
  return counts;
}
