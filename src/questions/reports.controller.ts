import { Body, Get, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import * as dto from './reports.dto.js';
import { QuestionReports } from './reports.service.js';

@TaskController('Questions', 'question-reports')
export class QuestionReportsController {
  constructor(private readonly reports: QuestionReports) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns(
    "Reports of broken questions, open ones first: all for organizers, else the team's",
    z.array(dto.reportSchema),
  )
  list(@Scope() scope: TaskScope): Promise<dto.QuestionReport[]> {
    return this.reports.visibleTo(scope);
  }

  @Post()
  @Allow('participant')
  @Returns('Report a broken question to the organizers, privately', dto.reportSchema, 201)
  file(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newReportSchema }) report: dto.NewQuestionReport,
  ): Promise<dto.QuestionReport> {
    return this.reports.file(scope, report);
  }

  @Patch(':report')
  @Allow('organizer')
  @Returns('Reply to a report, close it, or both', dto.reportSchema)
  answer(
    @Scope() scope: TaskScope,
    @IdParam('report') id: string,
    @Body({ schema: dto.reportAnswerSchema }) answer: dto.ReportAnswer,
  ): Promise<dto.QuestionReport> {
    return this.reports.answer(scope, id, answer);
  }
}
