import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { Config } from '../platform/config.js';
import { lock, rows } from '../platform/database/sql.js';

export type Claim = { state: 'work'; question: string } | { state: 'held' | 'done' };

/** `a` is an assignment on item `i`. An unlabelled one holds its slot only while its judge's lease runs. */
const HOLDS_SLOT = `(a.done OR EXISTS (
  SELECT FROM leases l
  WHERE l.task_id = i.task_id AND l.question = i.question AND l.judge_id = a.judge_id AND l.expires_at > now()))`;

/**
 * The questions on which judge $2 could still label something, best first: those they have begun, then those that
 * other judges have, so that verdicts come early. `free` is false when other judges' leases hold all of it.
 */
const OPEN_QUESTIONS = `
  SELECT q.id, bool_or(s.mine OR s.taken < $3) AS free
  FROM questions q JOIN items i ON i.task_id = q.task_id AND i.question = q.id AND i.needs_judges,
  LATERAL (
    SELECT count(*) FILTER (WHERE a.done) AS labelled, count(*) FILTER (WHERE ${HOLDS_SLOT}) AS taken,
      coalesce(bool_or(a.judge_id = $2), false) AS mine, coalesce(bool_or(a.judge_id = $2 AND a.done), false) AS finished
    FROM assignments a WHERE a.item_id = i.id) AS s
  WHERE q.task_id = $1 AND q.withdrawn IS NULL AND NOT s.finished AND s.labelled < $3
  GROUP BY q.id, q.position
  ORDER BY bool_or(s.mine) DESC, bool_or(s.taken > 0) DESC, q.position`;

/** Hands out work a question at a time. Each item has as many slots as the task has judges. */
@Injectable()
export class Assignments {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {}

  async claim(task: Task, judgeId: string, skipped: readonly string[]): Promise<Claim> {
    const open = await rows<{ id: string; free: boolean }>(this.dataSource.manager, OPEN_QUESTIONS, [
      task.id,
      judgeId,
      task.rules.judging.judges,
    ]);
    const candidates = open.filter(({ id }) => !skipped.includes(id));
    for (const { id, free } of candidates) {
      if (free && (await this.dataSource.transaction((manager) => this.take(manager, task, judgeId, id)))) {
        return { state: 'work', question: id };
      }
    }
    return { state: candidates.length > 0 ? 'held' : 'done' };
  }

  /** Gives the judge every free slot of a question. Returns whether they now have something to label there. */
  async take(manager: EntityManager, task: Task, judgeId: string, question: string): Promise<boolean> {
    await lock(manager, `slots ${task.id}`);
    await this.renew(manager, task, judgeId, [question]);
    await rows(
      manager,
      `DELETE FROM assignments WHERE (item_id, judge_id) IN (
         SELECT a.item_id, a.judge_id FROM assignments a JOIN items i ON i.id = a.item_id
         WHERE i.task_id = $1 AND i.question = $2 AND NOT ${HOLDS_SLOT} FOR UPDATE OF a SKIP LOCKED)`,
      [task.id, question],
    );
    await rows(
      manager,
      `INSERT INTO assignments (item_id, judge_id, slot)
       SELECT i.id, $3, (SELECT min(n) FROM generate_series(1, $4) AS n
                         WHERE n NOT IN (SELECT slot FROM assignments WHERE item_id = i.id))
       FROM items i
       WHERE i.task_id = $1 AND i.question = $2 AND i.needs_judges
         AND (SELECT count(*) FROM assignments WHERE item_id = i.id) < $4
       ON CONFLICT (item_id, judge_id) DO NOTHING`,
      [task.id, question, judgeId, task.rules.judging.judges],
    );
    const unlabelled = await rows(
      manager,
      `SELECT FROM assignments a JOIN items i ON i.id = a.item_id
       WHERE i.task_id = $1 AND i.question = $2 AND a.judge_id = $3 AND i.needs_judges AND NOT a.done LIMIT 1`,
      [task.id, question, judgeId],
    );
    return unlabelled.length > 0;
  }

  async renew(manager: EntityManager, task: Task, judgeId: string, questions: readonly string[]): Promise<void> {
    await rows(
      manager,
      `INSERT INTO leases SELECT $1, unnest($3::text[]), $2, now() + make_interval(secs => $4)
       ON CONFLICT (task_id, question, judge_id) DO UPDATE SET expires_at = excluded.expires_at`,
      [task.id, judgeId, questions, this.config.env.PALMARES_LEASE_SECONDS],
    );
  }

  /** Ends leases now: their unlabelled items go to whoever asks next. */
  async release(task: Task, judgeId: string, question: string | null): Promise<void> {
    await rows(
      this.dataSource.manager,
      'DELETE FROM leases WHERE task_id = $1 AND judge_id = $2 AND ($3::text IS NULL OR question = $3)',
      [task.id, judgeId, question],
    );
  }

  /** How many unlabelled items each judge holds. */
  async held(task: Task): Promise<Map<string, number>> {
    const counts = await rows<{ judge: string; items: number }>(
      this.dataSource.manager,
      `SELECT a.judge_id AS judge, count(*)::integer AS items FROM assignments a JOIN items i ON i.id = a.item_id
       WHERE i.task_id = $1 AND i.needs_judges AND NOT a.done AND ${HOLDS_SLOT} GROUP BY 1`,
      [task.id],
    );
    return new Map(counts.map(({ judge, items }) => [judge, items]));
  }
}
