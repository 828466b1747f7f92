import { Body, Put } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { InBackground } from '../platform/background/in-background.js';
import { ReturnsNothing } from '../platform/http/returns.js';
import { OfficialRuns } from './official-runs.service.js';
import { type OfficialRunsChoice, officialRunsSchema } from './runs.dto.js';

@TaskController('Runs')
export class OfficialRunsController {
  constructor(private readonly officialRuns: OfficialRuns) {}

  @Put('official-runs')
  @Allow('participant')
  @ReturnsNothing("Choose my team's official runs among those on the leaderboard, until the deadline")
  @InBackground()
  choose(@Scope() scope: TaskScope, @Body({ schema: officialRunsSchema }) choice: OfficialRunsChoice): Promise<void> {
    return this.officialRuns.choose(scope, choice);
  }
}
