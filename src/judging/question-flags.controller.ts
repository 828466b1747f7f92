import { Body, Param, Post } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { ReturnsNothing } from '../platform/http/returns.js';
import { type NewFlag, newFlagSchema } from '../questions/reports.dto.js';
import { QuestionReports } from '../questions/reports.service.js';
import { JudgeWork } from './judge-work.service.js';

@TaskController('Judging', 'judging')
export class QuestionFlagsController {
  constructor(
    private readonly work: JudgeWork,
    private readonly reports: QuestionReports,
  ) {}

  @Post('questions/:question/flag')
  @Allow('judge')
  @ReturnsNothing('Tell the organizers that something is wrong with one of my questions')
  async flag(
    @Scope() scope: TaskScope,
    @Param('question') id: string,
    @Body({ schema: newFlagSchema }) { message }: NewFlag,
  ): Promise<void> {
    const { question } = await this.work.view(scope, id);
    await this.reports.flag(scope, question.id, message);
  }
}
