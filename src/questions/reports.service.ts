import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import { audit } from '../platform/audit.js';
import { rows } from '../platform/database/sql.js';
import { mergeEdit } from '../platform/edit-conflict.js';
import { found, Refusal } from '../platform/refusal.js';
import { releasedQuestions } from './released-questions.js';
import type { NewQuestionReport, QuestionReport, ReportAnswer } from './reports.dto.js';
import { TeamMail } from './team-mail.service.js';

/** A report can give an answer away, so it stays between its team and the organizers. */
@Injectable()
export class QuestionReports {
  constructor(
    private readonly dataSource: DataSource,
    private readonly mail: TeamMail,
  ) {}

  visibleTo(scope: TaskScope, id?: string, manager = this.dataSource.manager): Promise<QuestionReport[]> {
    return rows(
      manager,
      `SELECT r.id, question, t.name AS team, u.name AS judge, message, r.created_at AS "createdAt", reply, replied_at AS "repliedAt", closed
       FROM question_reports r LEFT JOIN teams t ON t.id = r.team_id LEFT JOIN users u ON u.id = r.judge_user_id
       WHERE task_id = $1 AND ($2 OR r.team_id = $3) AND r.id = coalesce($4, r.id)
       ORDER BY closed, r.created_at DESC`,
      [scope.task.id, organizes(scope), scope.team?.id ?? null, id ?? null],
    );
  }

  file(scope: TaskScope, { question, message }: NewQuestionReport): Promise<QuestionReport> {
    return this.dataSource.transaction(async (manager) => {
      found((await releasedQuestions(manager, scope, question))[0]);
      const team = found(scope.team);
      const [report] = await rows<{ id: string }>(
        manager,
        `INSERT INTO question_reports (task_id, question, team_id, message) VALUES ($1, $2, $3, $4)
         ON CONFLICT DO NOTHING RETURNING id`,
        [scope.task.id, question, team.id, message],
      );
      if (!report) {
        throw new Refusal(409, 'already-reported', {
          en: `Your team already has an open report on question "${question}".`,
          fr: `Votre équipe a déjà un signalement ouvert sur la question « ${question} ».`,
        });
      }
      await audit(manager, scope, 'change', {
        en: `Question ${question} reported by team ${team.name}`,
        fr: `Question ${question} signalée par l’équipe ${team.name}`,
      });
      return found((await this.visibleTo(scope, report.id, manager))[0]);
    });
  }

  /** The caller has checked that the question is this judge's. A judge may have several things to say of one. */
  async flag(scope: TaskScope, question: string, message: string): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      await manager.query(
        `INSERT INTO question_reports (task_id, question, judge_user_id, message) SELECT $1, $2, $3, $4
         WHERE NOT EXISTS (SELECT FROM question_reports
           WHERE task_id = $1 AND question = $2 AND judge_user_id = $3 AND message = $4 AND NOT closed)`,
        [scope.task.id, question, scope.user.id, message],
      );
      await audit(manager, scope, 'change', {
        en: `Question ${question} flagged by a judge`,
        fr: `Question ${question} signalée par un juge`,
      });
    });
  }

  answer(scope: TaskScope, id: string, { reply, closed, base }: ReportAnswer): Promise<QuestionReport> {
    return this.dataSource.transaction(async (manager) => {
      const [before] = await rows<{ reply: string | null; teamId: string | null }>(
        manager,
        'SELECT reply, team_id AS "teamId" FROM question_reports WHERE task_id = $1 AND id = $2 FOR UPDATE',
        [scope.task.id, id],
      );
      const { reply: merged, teamId } = mergeEdit(found(before), { reply }, base);
      await rows(
        manager,
        `UPDATE question_reports SET reply = coalesce($3, reply), closed = closed OR $4,
           replied_at = CASE WHEN $3::text IS NULL THEN replied_at ELSE now() END
         WHERE task_id = $1 AND id = $2`,
        [scope.task.id, id, reply ? merged : null, closed ?? false],
      );
      const report = found((await this.visibleTo(scope, id, manager))[0]);
      const en = `Report of ${report.team === null ? 'a judge' : `team ${report.team}`} on question ${report.question}`;
      const fr = `Signalement ${report.team === null ? 'd’un juge' : `de l’équipe ${report.team}`} sur la question ${report.question}`;
      if (reply) {
        await audit(manager, scope, 'change', { en: `${en} answered: ${reply}`, fr: `${fr}, réponse : ${reply}` });
        const page = `t/${encodeURIComponent(scope.task.slug)}/questions?view=reports`;
        const news = { en: 'Your report has a reply', fr: 'Votre signalement a reçu une réponse' };
        if (teamId !== null) await this.mail.pointTo(manager, scope.campaign, page, news, teamId);
      }
      if (closed) await audit(manager, scope, 'change', { en: `${en} closed`, fr: `${fr} clos` });
      return report;
    });
  }
}
