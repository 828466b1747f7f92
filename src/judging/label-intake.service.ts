import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { rows } from '../platform/database/sql.js';
import type { SavedLabels } from './judging.dto.js';
import { type JudgeRecord, storeJudgeLabels } from './judgments.store.js';
import { LateLabels } from './late-labels.service.js';

type Receipts = SavedLabels['saved'];

const FATES = `
  SELECT given.id, CASE
    WHEN EXISTS (SELECT FROM counted_judgments WHERE id = late.copy_id) THEN 'counted'
    WHEN late.waiting AND $4 THEN 'judging-ended'
    WHEN EXISTS (SELECT FROM judgments_set_aside WHERE judgment_id IN (j.id, late.copy_id))
      OR EXISTS (SELECT FROM excluded_judges WHERE task_id = $2 AND judge_id = $3) THEN 'set-aside'
    ELSE 'item-gone' END AS fate
  FROM unnest($1::uuid[]) AS given (id)
  LEFT JOIN judgments j ON j.id = given.id AND j.judge_id = $3
  LEFT JOIN late_judgments late ON late.judgment_id = j.id`;

interface Fate {
  id: string;
  fate: 'counted' | NonNullable<Receipts[number]['reason']>;
}

/** Takes in the labels and votes that a judge sends, and tells whether each counts, or else why not. */
@Injectable()
export class LabelIntake {
  constructor(
    private readonly dataSource: DataSource,
    private readonly lateLabels: LateLabels,
  ) {}

  async receive(scope: TaskScope, judgeId: string, labels: readonly JudgeRecord[]): Promise<Receipts> {
    const { manager } = this.dataSource;
    const { task } = scope;
    const receipts = task.judgingEnded
      ? await this.lateLabels.keep(scope, judgeId, labels)
      : await storeJudgeLabels(manager, task, judgeId, labels);
    return withReasons(manager, task, judgeId, receipts);
  }
}

async function withReasons(manager: EntityManager, task: Task, judgeId: string, receipts: Receipts): Promise<Receipts> {
  const uncounted = receipts.filter(({ counted }) => !counted).map(({ id }) => id);
  if (uncounted.length === 0) return receipts;
  const found = await rows<Fate>(manager, FATES, [uncounted, task.id, judgeId, task.judgingEnded]);
  const fates = new Map(found.map(({ id, fate }) => [id, fate]));
  return receipts.map(({ id }) => {
    const fate = fates.get(id) ?? 'counted';
    return fate === 'counted' ? { id, counted: true } : { id, counted: false, reason: fate };
  });
}
