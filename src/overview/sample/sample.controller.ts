import { Get, Query } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Returns } from '../../platform/http/returns.js';
import { waitFields } from '../../scores/scores.dto.js';
import { Scores } from '../../scores/scores.service.js';
import { progressOf } from '../dashboard/progress.js';
import type { WaitQuery } from '../overview.dto.js';
import { updateCounts } from '../update-counts.js';
import { sampleOutlookOf } from './sample-outlook.js';
import { type SampleOutlook, sampleReplySchema } from './sample.dto.js';

@TaskController('Running the judging', 'judging')
export class SampleController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
  ) {}

  @Get('precision')
  @Allow('organizer')
  @Returns('How precise the sample is, what more judging would gain, and what holds it back', sampleReplySchema)
  @InBackground()
  async precision(
    @Scope() scope: TaskScope,
    @Query({ schema: waitFields }) query: WaitQuery,
  ): Promise<{ sample: SampleOutlook | null }> {
    if (!scope.task.rules.sample) return { sample: null };
    const { manager } = this.dataSource;
    const updating = await updateCounts(this.scores, scope.task, query);
    const { labelsNeeded, forecast, judges } = await progressOf(manager, scope);
    const judging = { ...forecast, labelsNeeded, names: new Map(judges.map(({ id, name }) => [id, name])) };
    return { sample: { ...(await sampleOutlookOf(manager, scope, judging)), updating } };
  }
}
