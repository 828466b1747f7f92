import { Get, Query } from '@nestjs/common';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { Returns } from '../../platform/http/returns.js';
import { Confusion } from './confusion.service.js';
import {
  type CellItems,
  cellItemsSchema,
  type CellQuery,
  cellQuerySchema,
  type Progress,
  progressSchema,
} from './dashboard.dto.js';
import { JudgingProgress } from './progress.service.js';

@TaskController('Running the judging', 'judging')
export class DashboardController {
  constructor(
    private readonly judgingProgress: JudgingProgress,
    private readonly confusion: Confusion,
  ) {}

  @Get('progress')
  @Allow('organizer')
  @Returns('How far the judging is, what is left, and how well the judges agree', progressSchema)
  progress(@Scope() scope: TaskScope): Promise<Progress> {
    return this.judgingProgress.of(scope);
  }

  @Get('confusion')
  @Allow('organizer')
  @Returns('The items in a cell of the confusion matrix, with their labels', cellItemsSchema)
  cell(@Scope() scope: TaskScope, @Query({ schema: cellQuerySchema }) query: CellQuery): Promise<CellItems> {
    return this.confusion.itemsIn(scope, query);
  }
}
