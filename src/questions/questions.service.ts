import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../campaigns/task.entity.js';
import type { Question } from '../evaluation/model.js';
import type { Consent } from '../platform/consent.js';
import { inBatches, rows } from '../platform/database/sql.js';
import { Hook } from '../platform/hook.js';

export interface QuestionChanges extends TaskRef {
  added: Question[];
  edited: { before: Question; after: Question }[];
  removed: Question[];
  consent: Consent;
}

@Injectable()
export class Questions {
  /** Before the rows are written. A listener refuses a change by throwing. */
  readonly changing = new Hook<QuestionChanges>();

  /** In the organizer's order; all of them unless ids are given. */
  of(manager: EntityManager, task: Task, ids?: readonly string[]): Promise<Question[]> {
    return rows(
      manager,
      `SELECT id, text, type, expected_count AS "expectedCount", answers, rewording_of AS "rewordingOf", withdrawn, tags
       FROM questions WHERE task_id = $1 AND ($2::text[] IS NULL OR id = ANY ($2)) ORDER BY position`,
      [task.id, ids ?? null],
    );
  }

  /** Makes these the task's questions. The caller holds the task for writing. */
  async replace(
    manager: EntityManager,
    ref: TaskRef,
    questions: Question[],
    consent: Consent,
  ): Promise<QuestionChanges> {
    const { campaign, task } = ref;
    const remaining = new Map((await this.of(manager, task)).map((question) => [question.id, question]));
    const changes: QuestionChanges = { campaign, task, added: [], edited: [], removed: [], consent };
    for (const after of questions) {
      const before = remaining.get(after.id);
      remaining.delete(after.id);
      if (!before) changes.added.push(after);
      else if (!isDeepStrictEqual(before, JSON.parse(JSON.stringify(after)))) changes.edited.push({ before, after });
    }
    changes.removed = [...remaining.values()];
    await this.changing.fire(manager, changes);

    await rows(manager, 'DELETE FROM questions WHERE task_id = $1 AND id = ANY ($2)', [task.id, [...remaining.keys()]]);
    await inBatches(
      manager,
      `INSERT INTO questions AS q
         (task_id, id, position, text, type, expected_count, answers, rewording_of, withdrawn, tags)
       SELECT $2, * FROM json_to_recordset($1) AS given (id text, position integer, text text, type text,
         "expectedCount" integer, answers jsonb, "rewordingOf" text, withdrawn text, tags jsonb)
       ON CONFLICT (task_id, id) DO UPDATE
         SET position = excluded.position, text = excluded.text, type = excluded.type,
           expected_count = excluded.expected_count, answers = excluded.answers,
           rewording_of = excluded.rewording_of, withdrawn = excluded.withdrawn, tags = excluded.tags
         WHERE q IS DISTINCT FROM excluded`,
      questions.map((question, position) => ({ ...question, position })),
      [task.id],
    );
    return changes;
  }
}
