import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { groupBy } from '../../evaluation/collections.js';
import type { SettledItem } from '../../kinds/qa/scoring/inconsistencies.js';
import type { Question } from '../../evaluation/model.js';
import { rows } from '../../platform/database/sql.js';
import { Questions } from '../../questions/questions.service.js';
import { itemTypeOf } from '../item-types.js';
import { Judges } from '../judges.service.js';
import { loadPool, type PoolItem } from '../task-pool.js';
import type { Inconsistencies, Sample, SampleQuery } from './adjudication.dto.js';
import { digest, isDecision, isShown, verdictsWithout } from './adjudicator-view.js';

/** A second look at verdicts. A check is named by the verdicts that it saw, so it lapses when one of them changes. */
@Injectable()
export class VerdictChecks {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly judges: Judges,
  ) {}

  async inconsistencies(ref: TaskRef): Promise<Inconsistencies> {
    const { findInconsistencies } = itemTypeOf(ref.task);
    if (!findInconsistencies) return [];
    const { questions, pool, checks } = await this.load(ref);
    const pools = groupBy(await this.settled(pool), (item) => item.question);
    return questions.flatMap((question) =>
      findInconsistencies(question, pools.get(question.id) ?? [], ref.campaign.language).map(({ kind, items }) => {
        const seen = items.map((item) => `${item.id} ${kind === 'too-many-classes' ? item.class : item.label}`);
        const check = digest(kind, seen.sort());
        const text = items[0]?.answer ?? items[0]?.passage ?? '';
        return { check, checked: checks.has(check), kind, question, text, items: items.map(({ id }) => id) };
      }),
    );
  }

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

  private async load(ref: TaskRef): Promise<{ questions: Question[]; pool: PoolItem[]; checks: Set<string> }> {
    const { manager } = this.dataSource;
    const questions = (await this.questions.of(manager, ref.task)).filter(({ withdrawn }) => withdrawn === null);
    const checks = await rows<{ id: string }>(manager, 'SELECT id FROM verdict_checks WHERE task_id = $1', [
      ref.task.id,
    ]);
    return { questions, pool: await loadPool(manager, ref, questions), checks: new Set(checks.map(({ id }) => id)) };
  }

  private async settled(pool: readonly PoolItem[]): Promise<SettledItem[]> {
    const items = pool.flatMap((item) =>
      item.live && item.verdict.label ? ({ ...item, ...item.verdict } as unknown as SettledItem) : [],
    );
    const links = await rows<{ id: string; passages: string[] }>(
      this.dataSource.manager,
      `SELECT e.item_id AS id, array_agg(DISTINCT other.item_id::text) AS passages
       FROM pool_entries e JOIN pool_entries other USING (run_id, question, rank)
       WHERE e.item_id = ANY ($1) AND other.item_id <> e.item_id GROUP BY 1`,
      [items.filter(({ unit, label }) => unit === 'answer' && label === 'correct').map(({ id }) => id)],
    );
    const passages = new Map(links.map((link) => [link.id, link.passages]));
    return items.map((item) => ({ ...item, passageItems: passages.get(item.id) ?? [] }));
  }
}
