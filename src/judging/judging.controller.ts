import { Body, Delete, Get, Param, Post, UseGuards } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { JudgeDesk } from './judge-desk.service.js';
import {
  type ClaimDto,
  type ClaimRequest,
  claimRequestSchema,
  claimSchema,
  type JudgeOverview,
  judgeOverviewSchema,
  type JudgeSheet,
  judgeSheetSchema,
  type NewLabels,
  newLabelsSchema,
  type SavedLabels,
  savedLabelsSchema,
} from './judging.dto.js';
import { ONLY_WITH_LABELS } from './judging.guards.js';
import { Labels } from './labels.service.js';

@TaskController('Judging', 'judging')
export class JudgingController {
  constructor(
    private readonly desk: JudgeDesk,
    private readonly labels: Labels,
  ) {}

  @Get()
  @Allow('judge')
  @Returns('My questions and my progress', judgeOverviewSchema)
  overview(@Scope() scope: TaskScope): Promise<JudgeOverview> {
    return this.desk.overview(scope);
  }

  @Post('claim')
  @UseGuards(ONLY_WITH_LABELS)
  @Allow('judge')
  @Returns('Take the next question, or get back the one that I hold', claimSchema)
  claim(@Scope() scope: TaskScope, @Body({ schema: claimRequestSchema }) { skip }: ClaimRequest): Promise<ClaimDto> {
    return this.desk.claim(scope, skip);
  }

  @Get('questions/:question')
  @UseGuards(ONLY_WITH_LABELS)
  @Allow('judge')
  @Returns('One of my questions, with my labels', judgeSheetSchema)
  sheet(@Scope() scope: TaskScope, @Param('question') question: string): Promise<JudgeSheet> {
    return this.desk.sheet(scope, question);
  }

  @Post('labels')
  @UseGuards(ONLY_WITH_LABELS)
  @Allow('judge')
  @Returns('Record my labels', savedLabelsSchema)
  save(@Scope() scope: TaskScope, @Body({ schema: newLabelsSchema }) { labels }: NewLabels): Promise<SavedLabels> {
    return this.labels.saveAsJudge(scope, labels);
  }

  @Delete('questions/:question/lease')
  @Allow('judge')
  @ReturnsNothing('Leave what I have not labelled of a question to the other judges')
  leave(@Scope() scope: TaskScope, @Param('question') question: string): Promise<void> {
    return this.desk.leave(scope, question);
  }
}
