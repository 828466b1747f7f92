import { Body, Get, Param, Post } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns } from '../platform/http/returns.js';
import { Adjudication } from './adjudication.service.js';
import {
  type AdjudicatorSheet,
  adjudicatorSheetSchema,
  type Disputes,
  disputesSchema,
  type NewLabels,
  newLabelsSchema,
  type SavedLabels,
  savedLabelsSchema,
} from './judging.dto.js';
import { Labels } from './labels.service.js';

@TaskController('Adjudication', 'adjudication')
export class AdjudicationController {
  constructor(
    private readonly adjudication: Adjudication,
    private readonly labels: Labels,
  ) {}

  @Get()
  @Allow('adjudicator')
  @Returns('The questions with disagreements, open or settled', disputesSchema)
  disputes(@Scope() scope: TaskScope): Promise<Disputes> {
    return this.adjudication.disputes(scope);
  }

  @Get('questions/:question')
  @Allow('adjudicator')
  @Returns("A question's judged items, with the judges' labels", adjudicatorSheetSchema)
  sheet(@Scope() scope: TaskScope, @Param('question') question: string): Promise<AdjudicatorSheet> {
    return this.adjudication.sheet(scope, question);
  }

  @Post('labels')
  @Allow('adjudicator')
  @Returns('Decide verdicts', savedLabelsSchema)
  decide(@Scope() scope: TaskScope, @Body({ schema: newLabelsSchema }) { labels }: NewLabels): Promise<SavedLabels> {
    return this.labels.saveAsAdjudicator(scope, labels);
  }
}
