import { Body, Delete, Param, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import {
  type JudgingControls,
  judgingControlsSchema,
  type SetAside,
  type SetAsideReason,
  setAsideReasonSchema,
  setAsideSchema,
} from './supervision.dto.js';
import { Supervision } from './supervision.service.js';

const JudgeId = (): ParameterDecorator => Param('judge', { schema: z.uuid() });

@TaskController('Running the judging', 'judging')
export class SupervisionController {
  constructor(private readonly supervision: Supervision) {}

  @Patch('controls')
  @Allow('organizer')
  @ReturnsNothing('Set the depth of the judging, or end it')
  control(@Scope() scope: TaskScope, @Body({ schema: judgingControlsSchema }) body: JudgingControls): Promise<void> {
    return this.supervision.control(scope, body);
  }

  @Delete('judges/:judge/leases')
  @Allow('organizer')
  @ReturnsNothing('Put the unlabelled items that a judge holds back in the queue')
  release(@Scope() scope: TaskScope, @JudgeId() judge: string): Promise<void> {
    return this.supervision.release(scope, judge);
  }

  @Post('judges/:judge/exclusion')
  @Allow('organizer')
  @Returns("Set a judge's labels aside, and give their items to others", setAsideSchema)
  exclude(
    @Scope() scope: TaskScope,
    @JudgeId() judge: string,
    @Body({ schema: setAsideReasonSchema }) body: SetAsideReason,
  ): Promise<SetAside> {
    return this.supervision.exclude(scope, judge, body);
  }

  @Delete('judges/:judge/exclusion')
  @Allow('organizer')
  @ReturnsNothing('Let an excluded judge work again; their earlier labels stay aside')
  readmit(@Scope() scope: TaskScope, @JudgeId() judge: string): Promise<void> {
    return this.supervision.readmit(scope, judge);
  }

  @Post('questions/:question/reopening')
  @Allow('organizer')
  @Returns("Set a question's labels and decisions aside, to have it judged afresh", setAsideSchema)
  reopen(
    @Scope() scope: TaskScope,
    @Param('question') question: string,
    @Body({ schema: setAsideReasonSchema }) body: SetAsideReason,
  ): Promise<SetAside> {
    return this.supervision.reopen(scope, question, body);
  }
}
