import { Body, Get, Param, Post, Put } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../../../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../../../accounts/jobs.controller.js';
import { Scope, TaskController, type TaskScope } from '../../../campaigns/scope.js';
import { InBackground } from '../../../platform/background/in-background.js';
import { Returns, ReturnsNothing } from '../../../platform/http/returns.js';
import { requireLongAnswers } from './nugget-access.service.js';
import { NuggetDrafter } from './nugget-drafter.service.js';
import * as dto from './nugget-drafts.dto.js';
import { draftCounts, draftsOf, removeDrafts } from './nugget-drafts.store.js';

/** For organizers alone: a judge sees nothing that a model wrote until one of them has accepted it. */
@TaskController('Nuggets', 'nuggets/drafts')
export class NuggetDraftsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly drafter: NuggetDrafter,
  ) {}

  @Get()
  @Allow('organizer')
  @Returns('The questions that have a model’s drafts of nuggets', z.array(dto.draftCountSchema))
  @InBackground()
  counts(@Scope() scope: TaskScope): Promise<dto.DraftCount[]> {
    requireLongAnswers(scope);
    return draftCounts(this.dataSource.manager, scope.task);
  }

  @Post()
  @Allow('organizer')
  @Returns('Have one of the operator’s models draft nuggets', startedJobSchema, 202)
  @InBackground()
  async start(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.draftingSchema }) drafting: dto.Drafting,
  ): Promise<StartedJob> {
    requireLongAnswers(scope);
    return { job: await this.drafter.start(scope, drafting) };
  }

  @Get(':question')
  @Allow('organizer')
  @Returns('A question’s drafts', z.array(dto.draftSchema))
  list(@Scope() scope: TaskScope, @Param('question') question: string): Promise<dto.Draft[]> {
    requireLongAnswers(scope);
    return draftsOf(this.dataSource.manager, scope.task, question);
  }

  @Put(':question')
  @Allow('organizer')
  @ReturnsNothing('Replace a question’s drafts with those that a model made elsewhere')
  put(
    @Scope() scope: TaskScope,
    @Param('question') question: string,
    @Body({ schema: dto.givenDraftsSchema }) given: dto.GivenDrafts,
  ): Promise<void> {
    requireLongAnswers(scope);
    return this.drafter.put(scope.task, question, given);
  }

  @Post(':question/discarded')
  @Allow('organizer')
  @ReturnsNothing('Discard drafts')
  async discard(
    @Scope() scope: TaskScope,
    @Param('question') question: string,
    @Body({ schema: dto.discardSchema }) { drafts }: dto.Discard,
  ): Promise<void> {
    requireLongAnswers(scope);
    await removeDrafts(this.dataSource.manager, scope.task, question, drafts);
  }
}
