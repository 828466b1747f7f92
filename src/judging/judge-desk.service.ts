import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { notFound } from '../platform/refusal.js';
import { Assignments } from './assignments.service.js';
import { Judges } from './judges.service.js';
import type { ClaimDto, JudgeOverview, JudgeSheet } from './judging.dto.js';
import { Sheets } from './sheets.service.js';

type ItemRow = Omit<JudgeSheet['items'][number], 'passages' | 'passageItems'>;

const MY_ITEMS = `items i JOIN assignments a ON a.item_id = i.id AND a.judge_id = $2 AND (a.done OR i.needs_judges)`;

/** What a judge sees. These queries read no label but the judge's own. */
@Injectable()
export class JudgeDesk {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: Judges,
    private readonly assignments: Assignments,
    private readonly sheets: Sheets,
  ) {}

  async claim(scope: TaskScope, skipped: readonly string[]): Promise<ClaimDto> {
    const claim = await this.assignments.claim(scope.task, await this.judges.idOf(scope), skipped);
    return { state: claim.state, sheet: claim.state === 'work' ? await this.sheet(scope, claim.question) : null };
  }

  async sheet(scope: TaskScope, questionId: string): Promise<JudgeSheet> {
    const items = await rows<ItemRow>(
      this.dataSource.manager,
      `SELECT i.id, i.unit, i.document, i.answer, i.passage,
         (SELECT json_build_object('label', label, 'class', class, 'comment', comment, 'sequence', sequence)
          FROM judgments WHERE item_id = i.id AND judge_id = $2 AND role = 'judge' AND NOT surplus
          ORDER BY sequence DESC, serial DESC LIMIT 1) AS mine
       FROM ${MY_ITEMS} WHERE i.task_id = $1 AND i.question = $3
       ORDER BY i.document, i.unit, lower(i.answer), i.passage, i.key_hash`,
      [scope.task.id, await this.judges.idOf(scope), questionId],
    );
    if (items.length === 0) throw notFound();
    return this.sheets.assemble(scope.task, await this.sheets.question(scope.task, questionId), items);
  }

  async overview(scope: TaskScope): Promise<JudgeOverview> {
    const { manager } = this.dataSource;
    const parameters = [scope.task.id, await this.judges.idOf(scope)];
    const questions = await rows<JudgeOverview['questions'][number]>(
      manager,
      `SELECT q.id, q.text, q.type, count(*)::integer AS items, count(*) FILTER (WHERE a.done)::integer AS labelled
       FROM ${MY_ITEMS} JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       WHERE i.task_id = $1 AND q.withdrawn IS NULL GROUP BY q.task_id, q.id ORDER BY q.position`,
      parameters,
    );
    const { remaining } = await oneRow<{ remaining: number }>(
      manager,
      `SELECT count(*)::integer AS remaining FROM items i JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       WHERE i.task_id = $1 AND i.needs_judges AND q.withdrawn IS NULL
         AND (SELECT count(*) < $3 AND count(*) FILTER (WHERE judge_id = $2) = 0
              FROM assignments WHERE item_id = i.id AND done)`,
      [...parameters, scope.task.rules.judging.judges],
    );
    return { labelled: questions.reduce((sum, question) => sum + question.labelled, 0), remaining, questions };
  }
}
