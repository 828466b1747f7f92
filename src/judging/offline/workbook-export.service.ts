import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Choice, Share, ShareQuestion } from '../../outputs/judge-workbook/write.js';
import { audit } from '../../platform/audit.js';
import { oneRow } from '../../platform/database/sql.js';
import { Refusal } from '../../platform/refusal.js';
import { Assignments } from '../assignments.service.js';
import { itemTypeOf } from '../item-types.js';
import { JudgeWork } from '../judge-work.service.js';
import { Practice } from '../practice/practice.service.js';
import { WorkbookJudges } from './offline-judges.service.js';
import type { WorkbookRequest } from './offline.dto.js';
import { rowsOf } from './workbook-rows.js';

/** What each row of a workbook held when the server last saw it, by its id. */
export type KnownRows = Record<string, (Choice & { uncounted?: boolean }) | null>;

const DAY_SECONDS = 86_400;

@Injectable()
export class WorkbookExport {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judges: WorkbookJudges,
    private readonly assignments: Assignments,
    private readonly work: JudgeWork,
    private readonly practice: Practice,
  ) {}

  /** Reserves questions for a judge, beginning with those that they already hold. */
  async reserve(caller: TaskScope, scope: TaskScope, { questions: limit, days }: WorkbookRequest): Promise<Share> {
    const { task, user } = scope;
    const judge = await this.judges.atWork(scope);
    if (await this.practice.isDue(scope, judge.id)) {
      throw new Refusal(409, 'practice-due', {
        en: `${user.name} must first go through the practice set, on the site.`,
        fr: `${user.name} doit d’abord faire l’entraînement, sur le site.`,
      });
    }
    const type = itemTypeOf(task);
    const seconds = days * DAY_SECONDS;
    const questions: ShareQuestion[] = [];
    for (const id of await this.assignments.freeQuestions(task, judge)) {
      if (questions.length === limit) break;
      if (!(await this.assignments.take(task, judge.id, id, seconds))) continue;
      const view = await this.work.view(scope, id);
      questions.push({ ...view, rows: rowsOf(type, task.rules, view) });
    }
    if (questions.length === 0) {
      throw new Refusal(409, 'nothing-to-judge', {
        en: 'No item is free for this judge: all are labelled, or held by other judges.',
        fr: 'Aucun élément n’est libre pour ce juge : tous sont jugés, ou réservés par d’autres juges.',
      });
    }
    const known: KnownRows = Object.fromEntries(
      questions.flatMap(({ rows }) => rows.map(({ id, mine }) => [id, mine])),
    );
    const { reference, until } = await this.dataSource.transaction(async (manager) => {
      await audit(
        manager,
        caller,
        'download',
        {
          en: `Exported a judging workbook for ${user.name} (questions: ${questions.length}; days reserved: ${days})`,
          fr: `A exporté un classeur de jugement pour ${user.name} (questions : ${questions.length} ; jours réservés : ${days})`,
        },
        user,
      );
      return oneRow<Pick<Share, 'reference' | 'until'>>(
        manager,
        `INSERT INTO workbooks (task_id, judge_id, known_rows) VALUES ($1, $2, $3)
         RETURNING id AS reference, now() + make_interval(secs => $4) AS until`,
        [task.id, judge.id, JSON.stringify(known), seconds],
      );
    });
    return {
      reference,
      until,
      task: `${scope.campaign.title} / ${task.title}`,
      judge: user.name,
      guidelines: task.guidelines,
      instructions: type.workbook.instructions,
      questions,
    };
  }
}
