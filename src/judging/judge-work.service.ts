import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { sum } from '../evaluation/collections.js';
import { anyRow, oneRow, rows } from '../platform/database/sql.js';
import { notFound } from '../platform/refusal.js';
import { questionOf } from '../questions/questions.store.js';
import { Assignments } from './assignments.service.js';
import { endLeases } from './assignments.store.js';
import { inContentOrder, itemTypeOf } from './item-types.js';
import { Judges } from './judges.service.js';
import type { ClaimDto, JudgeItem, JudgeOverview, JudgeView } from './judging.dto.js';
import { Practice } from './practice/practice.service.js';
import { assembleView } from './question-views.js';

/** `seated`: the judge has one of its slots. */
export type OwnItem = JudgeItem & { seated: boolean };

const MY_ITEMS = `items i JOIN assignments a ON a.item_id = i.id AND a.judge_id = $2 AND (a.done OR i.needs_judges)`;

/** Items with the latest label of judge $2. */
const OWN_ITEMS = `
  SELECT i.id, i.question, i.runs::text[], i.content, coalesce(latest.sequence, 0)::float8 AS sequence,
    value || jsonb_build_object('comment', comment, 'referred', referred) AS mine, a.item_id IS NOT NULL AS seated
  FROM items i LEFT JOIN assignments a ON a.item_id = i.id AND a.judge_id = $2 LEFT JOIN LATERAL (
    SELECT value, comment, referred, sequence FROM counted_judgments
    WHERE item_id = i.id AND judge_id = $2 AND role = 'judge' ORDER BY sequence DESC, serial DESC LIMIT 1
  ) AS latest ON true`;

type OwnRow = OwnItem & { content: object };

const withContent = ({ content, ...item }: OwnRow): OwnItem => ({ ...item, ...content });

export async function loadOwnItems(manager: EntityManager, judgeId: string, ids: string[]): Promise<OwnItem[]> {
  return (await rows<OwnRow>(manager, `${OWN_ITEMS} WHERE i.id = ANY ($1)`, [ids, judgeId])).map(withContent);
}

/** What a judge sees. These queries read no label but the judge's own. */
@Injectable()
export class JudgeWork {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
    private readonly practice: Practice,
  ) {}

  async claim(scope: TaskScope, skipped: readonly string[]): Promise<ClaimDto> {
    const judge = await this.judges.statusOf(scope);
    if (scope.task.judgingEnded) return { state: 'ended', sheet: null };
    if (judge.excluded) return { state: 'excluded', sheet: null };
    if (await this.practice.isDue(scope, judge.id)) return { state: 'practice', sheet: null };
    const claim = await this.assignments.claim(scope.task, judge, skipped);
    return { state: claim.state, sheet: claim.state === 'work' ? await this.view(scope, claim.question) : null };
  }

  /** A long text takes longer to read than a lease lasts. */
  async hold(scope: TaskScope, questionId: string): Promise<void> {
    const judgeId = await this.judges.idOf(scope);
    const sql = 'SELECT FROM leases WHERE task_id = $1 AND question = $2 AND judge_id = $3';
    if (!(await anyRow(this.dataSource.manager, sql, [scope.task.id, questionId, judgeId]))) throw notFound();
    if (!scope.task.judgingEnded) await this.assignments.take(scope.task, judgeId, questionId);
  }

  /** Ends an ordinary lease. A longer one covers a workbook, which a visit to the screen must not give away. */
  async leave(scope: TaskScope, questionId: string): Promise<void> {
    const judgeId = await this.judges.idOf(scope);
    await endLeases(this.dataSource.manager, scope.task, judgeId, questionId, this.assignments.leaseSeconds);
  }

  async view(scope: TaskScope, questionId: string): Promise<JudgeView> {
    const items = await rows<OwnRow>(
      this.dataSource.manager,
      `${OWN_ITEMS} WHERE i.task_id = $1 AND i.question = $3 AND a.item_id IS NOT NULL AND (a.done OR i.needs_judges)
       ORDER BY i.key_hash`,
      [scope.task.id, await this.judges.idOf(scope), questionId],
    );
    if (items.length === 0) throw notFound();
    const question = await questionOf(this.dataSource.manager, scope.task, questionId);
    return assembleView(
      this.dataSource.manager,
      scope,
      question,
      inContentOrder(itemTypeOf(scope.task), items.map(withContent)),
    );
  }

  async overview(scope: TaskScope): Promise<JudgeOverview> {
    const { manager } = this.dataSource;
    const judge = await this.judges.statusOf(scope);
    const parameters = [scope.task.id, judge.id];
    const questions = await rows<JudgeOverview['questions'][number]>(
      manager,
      `SELECT q.id, q.text, q.type, count(*)::integer AS items, count(*) FILTER (WHERE a.done)::integer AS labelled
       FROM ${MY_ITEMS} JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       WHERE i.task_id = $1 AND q.withdrawn IS NULL GROUP BY q.task_id, q.id ORDER BY q.position`,
      parameters,
    );
    const { secondsPerItem } = await oneRow<Pick<JudgeOverview, 'secondsPerItem'>>(
      manager,
      `SELECT sum(milliseconds)::float8 / 1000 / nullif(count(DISTINCT item_id), 0) AS "secondsPerItem"
       FROM ${MY_ITEMS} JOIN judgments j USING (item_id, judge_id)
       WHERE i.task_id = $1 AND role = 'judge' AND milliseconds IS NOT NULL`,
      parameters,
    );
    const idle = scope.task.judgingEnded || judge.excluded;
    return {
      labelled: sum(questions, ({ labelled }) => labelled),
      remaining: idle ? 0 : await this.assignments.remaining(scope.task, judge),
      closed: idle,
      secondsPerItem,
      questions,
    };
  }
}
