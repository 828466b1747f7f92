import { Body, Delete, Get, Param, Post, Put, Query, UseGuards } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { Judges } from '../judges.service.js';
import { type NewLabels, newLabelsSchema, type SavedLabels, savedLabelsSchema } from '../judging.dto.js';
import { ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED } from '../judging.guards.js';
import * as dto from './adjudication.dto.js';
import { Adjudication } from './adjudication.service.js';
import { markChecked, sampleVerdicts, unmarkChecked } from './verdict-checks.js';

const CheckId = (): ParameterDecorator => Param('check', { schema: dto.checkIdSchema });

@TaskController('Adjudication', 'adjudication')
@UseGuards(ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED)
export class AdjudicationController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly adjudication: Adjudication,
    private readonly judges: Judges,
  ) {}

  @Get()
  @Allow('adjudicator')
  @Returns('The questions with disagreements, open or settled', dto.disputesSchema)
  disputes(@Scope() scope: TaskScope): Promise<dto.Disputes> {
    return this.adjudication.disputes(scope);
  }

  @Get('questions')
  @Allow('adjudicator')
  @Returns('Every question with an item that its judges have finished', dto.disputesSchema)
  judgedQuestions(@Scope() scope: TaskScope): Promise<dto.Disputes> {
    return this.adjudication.judgedQuestions(scope);
  }

  @Get('questions/:question')
  @Allow('adjudicator')
  @Returns("A question's judged items, with the judges' labels", dto.adjudicatorViewSchema)
  view(@Scope() scope: TaskScope, @Param('question') question: string): Promise<dto.AdjudicatorView> {
    return this.adjudication.view(scope, question);
  }

  @Post('labels')
  @Allow('adjudicator')
  @Returns('Decide verdicts. Overruling one needs a reason, as the comment', savedLabelsSchema)
  decide(@Scope() scope: TaskScope, @Body({ schema: newLabelsSchema }) { labels }: NewLabels): Promise<SavedLabels> {
    return this.adjudication.decide(scope, labels);
  }

  @Get('sample')
  @Allow('adjudicator')
  @Returns('A seeded random sample of the verdicts on which the judges agreed', dto.sampleSchema)
  sample(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.sampleQuerySchema }) query: dto.SampleQuery,
  ): Promise<dto.Sample> {
    return sampleVerdicts(this.dataSource.manager, scope, query);
  }

  @Put('checks/:check')
  @Allow('adjudicator')
  @ReturnsNothing('Mark verdicts as checked')
  async mark(@Scope() scope: TaskScope, @CheckId() check: string): Promise<void> {
    await markChecked(this.dataSource.manager, scope, check, await this.judges.idOf(scope));
  }

  @Delete('checks/:check')
  @Allow('adjudicator')
  @ReturnsNothing('Take a check back')
  unmark(@Scope() scope: TaskScope, @CheckId() check: string): Promise<void> {
    return unmarkChecked(this.dataSource.manager, scope, check);
  }
}
