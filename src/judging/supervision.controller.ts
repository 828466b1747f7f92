import { Body, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import { itemsInCell } from './dashboard/confusion.js';
import * as dashboard from './dashboard/dashboard.dto.js';
import { progressOf } from './dashboard/progress.js';
import * as dto from './supervision.dto.js';
import { Tallies } from './dashboard/tallies.service.js';
import { Supervision } from './supervision.service.js';

@TaskController('Running the judging', 'judging')
export class SupervisionController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly supervision: Supervision,
    private readonly tallies: Tallies,
  ) {}

  @Get('progress')
  @Allow('organizer')
  @Returns('How far the judging is, what is left, and how well the judges agree', dashboard.progressSchema)
  async progress(@Scope() scope: TaskScope): Promise<dashboard.Progress> {
    return progressOf(this.dataSource.manager, scope, await this.tallies.of(scope));
  }

  @Get('confusion')
  @Allow('organizer')
  @Returns('The items in a cell of the confusion matrix, with their labels', dashboard.cellItemsSchema)
  async cell(
    @Scope() scope: TaskScope,
    @Query({ schema: dashboard.cellQuerySchema }) query: dashboard.CellQuery,
  ): Promise<dashboard.CellItems> {
    return itemsInCell(this.dataSource.manager, scope, await this.tallies.of(scope), query);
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
