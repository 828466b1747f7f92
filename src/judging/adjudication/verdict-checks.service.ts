import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { TaskRef } from '../../campaigns/task.entity.js';
import type { Question } from '../../evaluation/model.js';
import { rows } from '../../platform/database/sql.js';
import { questionsOf } from '../../questions/questions.store.js';
import { itemTypeOf } from '../item-types.js';
import { Judges } from '../judges.service.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import type { Sample, SampleQuery } from './adjudication.dto.js';
import { digest, isDecision, isShown, verdictsWithout } from './adjudicator-view.js';

/** A second look at verdicts. A check is named by the verdicts that it saw, so it lapses when one of them changes. */
@Injectable()
export class VerdictChecks {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
  ) {}

  /** Each item's place comes from the seed and its own text: a larger sample extends a smaller one. */
  async sample(ref: TaskRef, { size, seed }: SampleQuery): Promise<Sample> {
    const { questions, pool, checks } = await this.load(ref);
    const type = itemTypeOf(ref.task);
    const byId = new Map(questions.map((question) => [question.id, question]));
    // An overruled item stays in its sample, to be counted.
    const judged = verdictsWithout(ref, questions, pool, isDecision);
    const population = pool.filter(isShown).flatMap((item) => {
      const { source, label: agreed } = judged.of(item);
      if (source !== 'agreement' || agreed === null) return [];
      return { item, agreed, place: digest(seed, type.identity(item, byId.get(item.question) as Question)) };
    });
    const drawn = population.sort((a, b) => (a.place < b.place ? -1 : 1)).slice(0, size);
    return {
      population: population.length,
      items: drawn.map(({ item: { id, question, verdict }, agreed }) => {
        const check = digest('sample', id, agreed);
        const outcome = verdict.label !== agreed ? 'overruled' : checks.has(check) ? 'confirmed' : 'open';
        return { check, id, question, agreed, outcome };
      }),
    };
  }

  async mark(scope: TaskScope, check: string): Promise<void> {
    const sql = 'INSERT INTO verdict_checks (task_id, id, judge_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
    await rows(this.dataSource.manager, sql, [scope.task.id, check, await this.judges.idOf(scope)]);
  }

  async unmark({ task }: TaskRef, check: string): Promise<void> {
    await rows(this.dataSource.manager, 'DELETE FROM verdict_checks WHERE task_id = $1 AND id = $2', [task.id, check]);
  }

  /** The task's questions, their items, and the checks that were made. */
  async load(ref: TaskRef): Promise<{ questions: Question[]; pool: PoolItem[]; checks: Set<string> }> {
    const { manager } = this.dataSource;
    const questions = (await questionsOf(manager, ref.task)).filter(({ withdrawn }) => withdrawn === null);
    const checks = await rows<{ id: string }>(manager, 'SELECT id FROM verdict_checks WHERE task_id = $1', [
      ref.task.id,
    ]);
    return { questions, pool: await loadPool(manager, ref, questions), checks: new Set(checks.map(({ id }) => id)) };
  }
}
