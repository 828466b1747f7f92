import { Body, Delete, Param, Patch, Post } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import * as dto from './supervision.dto.js';
import { Supervision } from './supervision.service.js';

@TaskController('Running the judging', 'judging')
export class SupervisionController {
  constructor(private readonly supervision: Supervision) {}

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
