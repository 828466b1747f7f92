import { Body, Get, Post, Query, UseGuards } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { ONLY_IF_JUDGED } from '../judging/judging.guards.js';
import { Returns } from '../platform/http/returns.js';
import * as dto from './gradings.dto.js';
import { Gradings } from './gradings.service.js';
import { OwnGrader } from './own-grader.service.js';

@TaskController('Models', 'grading')
export class GradingsController {
  constructor(
    private readonly gradings: Gradings,
    private readonly own: OwnGrader,
  ) {}

  @Get()
  @Allow('organizer')
  @Returns('The latest grading by a model of the pool, and of the leaderboard’s runs', dto.gradingsSchema)
  status(@Scope() scope: TaskScope): Promise<dto.GradingsDto> {
    return this.gradings.of(scope);
  }

  @Post()
  @Allow('organizer')
  @Returns('Have a model label the items that it has not. The first try lists the estimate', dto.gradingsSchema, 202)
  async start(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.startGradingSchema }) request: dto.StartGrading,
  ): Promise<dto.GradingsDto> {
    await this.gradings.start(scope, request);
    return this.gradings.of(scope);
  }

  @Post('stop')
  @Allow('organizer')
  @Returns('Stop a grading. Its labels stay', dto.gradingsSchema)
  async stop(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.stopGradingSchema }) { purpose }: dto.StopGrading,
  ): Promise<dto.GradingsDto> {
    await this.gradings.stop(scope, purpose);
    return this.gradings.of(scope);
  }

  @Get('briefing')
  @Allow('organizer')
  @UseGuards(ONLY_IF_JUDGED)
  @Returns('What a grader is told before each item', dto.briefingSchema)
  briefing(@Scope() scope: TaskScope): Promise<dto.BriefingDto> {
    return this.own.briefing(scope);
  }

  @Get('prompts')
  @Allow('organizer')
  @UseGuards(ONLY_IF_JUDGED)
  @Returns('A page of the items that a model has not labelled, as it is asked about them', dto.promptsSchema)
  prompts(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.promptsQuerySchema }) query: dto.PromptsQuery,
  ): Promise<dto.Prompts> {
    return this.own.prompts(scope, query);
  }

  @Post('labels')
  @Allow('organizer')
  @UseGuards(ONLY_IF_JUDGED)
  @Returns('Save a model’s labels on items of the pool', dto.savedLabelsSchema)
  labels(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.givenLabelsSchema }) labels: dto.GivenLabels,
  ): Promise<dto.SavedLabels> {
    return this.own.save(scope, labels);
  }
}
