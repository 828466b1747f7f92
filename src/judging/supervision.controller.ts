import { Body, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import { Confusion } from './dashboard/confusion.service.js';
import * as dashboard from './dashboard/dashboard.dto.js';
import { JudgingProgress } from './dashboard/progress.service.js';
import * as dto from './supervision.dto.js';
import { Supervision } from './supervision.service.js';

@TaskController('Running the judging', 'judging')
export class SupervisionController {
  constructor(
    private readonly supervision: Supervision,
    private readonly judgingProgress: JudgingProgress,
    private readonly confusion: Confusion,
  ) {}

  @Get('progress')
  @Allow('organizer')
  @Returns('How far the judging is, what is left, and how well the judges agree', dashboard.progressSchema)
  progress(@Scope() scope: TaskScope): Promise<dashboard.Progress> {
    return this.judgingProgress.of(scope);
  }

  @Get('confusion')
  @Allow('organizer')
  @Returns('The items in a cell of the confusion matrix, with their labels', dashboard.cellItemsSchema)
  cell(
    @Scope() scope: TaskScope,
    @Query({ schema: dashboard.cellQuerySchema }) query: dashboard.CellQuery,
  ): Promise<dashboard.CellItems> {
    return this.confusion.itemsIn(scope, query);
  }

  @Patch('controls')
  @Allow('organizer')
  @ReturnsNothing('Set the depth of the judging, or end it')
  control(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.judgingControlsSchema }) body: dto.JudgingControls,
  ): Promise<void> {
    return this.supervision.control(scope, body);
  }

  @Delete('judges/:judge/leases')
  @Allow('organizer')
  @ReturnsNothing('Put the unlabelled items that a judge holds back in the queue')
  release(@Scope() scope: TaskScope, @IdParam('judge') judge: string): Promise<void> {
    return this.supervision.release(scope, judge);
  }

  @Post('judges/:judge/exclusion')
  @Allow('organizer')
  @Returns("Set a judge's labels aside, and give their items to others", dto.setAsideSchema)
  exclude(
    @Scope() scope: TaskScope,
    @IdParam('judge') judge: string,
    @Body({ schema: dto.setAsideReasonSchema }) body: dto.SetAsideReason,
  ): Promise<dto.SetAside> {
    return this.supervision.exclude(scope, judge, body);
  }

  @Delete('judges/:judge/exclusion')
  @Allow('organizer')
  @ReturnsNothing('Let an excluded judge work again; their earlier labels stay aside')
  readmit(@Scope() scope: TaskScope, @IdParam('judge') judge: string): Promise<void> {
    return this.supervision.readmit(scope, judge);
  }

  @Post('questions/:question/reopening')
  @Allow('organizer')
  @Returns("Set a question's labels and decisions aside, to have it judged afresh", dto.setAsideSchema)
  reopen(
    @Scope() scope: TaskScope,
    @Param('question') question: string,
    @Body({ schema: dto.setAsideReasonSchema }) body: dto.SetAsideReason,
  ): Promise<dto.SetAside> {
    return this.supervision.reopen(scope, question, body);
  }
}
