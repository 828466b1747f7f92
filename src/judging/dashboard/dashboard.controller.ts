import { Get, Query } from '@nestjs/common';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns } from '../../platform/http/returns.js';
import { Confusion } from './confusion.service.js';
import * as dto from './dashboard.dto.js';
import { JudgingProgress } from './progress.service.js';

@TaskController('Running the judging', 'judging')
export class DashboardController {
  constructor(
    private readonly judgingProgress: JudgingProgress,
    private readonly confusion: Confusion,
  ) {}

  @Get('progress')
  @Allow('organizer')
  @Returns('How far the judging is, what is left, and how well the judges agree', dto.progressSchema)
  progress(@Scope() scope: TaskScope): Promise<dto.Progress> {
    return this.judgingProgress.of(scope);
  }

  @Get('confusion')
  @Allow('organizer')
  @Returns('The items in a cell of the confusion matrix, with their labels', dto.cellItemsSchema)
  cell(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.cellQuerySchema }) query: dto.CellQuery,
  ): Promise<dto.CellItems> {
    return this.confusion.itemsIn(scope, query);
  }
}
