import { Get, Query } from '@nestjs/common';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns } from '../../platform/http/returns.js';
import { IdParam } from '../../platform/http/routes.js';
import * as dto from './report-cards.dto.js';
import { ReportCards } from './report-cards.service.js';

@TaskController('Models’ labels', 'judging/models')
export class ReportCardsController {
  constructor(private readonly cards: ReportCards) {}

  @Get('report')
  @Allow('organizer')
  @Returns('How each model’s labels compare with the verdicts', dto.reportSchema)
  report(@Scope() scope: TaskScope): Promise<dto.ModelReport> {
    return this.cards.report(scope);
  }

  @Get(':model/confusion')
  @Allow('organizer')
  @Returns('The settled items in a cell of a model’s confusion matrix, with its reasons', dto.cellItemsSchema)
  cell(
    @Scope() scope: TaskScope,
    @IdParam('model') id: string,
    @Query({ schema: dto.cellQuerySchema }) query: dto.CellQuery,
  ): Promise<dto.CellItems> {
    return this.cards.cell(scope, id, query);
  }
}
