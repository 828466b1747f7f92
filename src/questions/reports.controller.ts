import { Body, Get, Param, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns } from '../platform/http/returns.js';
import {
  type NewQuestionReport,
  newReportSchema,
  type QuestionReport,
  type ReportAnswer,
  reportAnswerSchema,
  reportSchema,
} from './reports.dto.js';
import { QuestionReports } from './reports.service.js';

@TaskController('Questions', 'question-reports')
export class QuestionReportsController {
  constructor(private readonly reports: QuestionReports) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns("Reports of broken questions, open ones first: all for organizers, else the team's", z.array(reportSchema))
  list(@Scope() scope: TaskScope): Promise<QuestionReport[]> {
    return this.reports.visibleTo(scope);
  }

  @Post()
  @Allow('participant')
  @Returns('Report a broken question to the organizers, privately', reportSchema, 201)
  file(
    @Scope() scope: TaskScope,
    @Body({ schema: newReportSchema }) report: NewQuestionReport,
  ): Promise<QuestionReport> {
    return this.reports.file(scope, report);
  }

  @Patch(':report')
  @Allow('organizer')
  @Returns('Reply to a report, close it, or both', reportSchema)
  answer(
    @Scope() scope: TaskScope,
    @Param('report', { schema: z.uuid() }) id: string,
    @Body({ schema: reportAnswerSchema }) answer: ReportAnswer,
  ): Promise<QuestionReport> {
    return this.reports.answer(scope, id, answer);
  }
}
