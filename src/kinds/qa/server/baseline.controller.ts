import { Post } from '@nestjs/common';
import { Allow } from '../../../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../../../accounts/jobs.controller.js';
import { Scope, TaskController, type TaskScope } from '../../../campaigns/scope.js';
import { Returns } from '../../../platform/http/returns.js';
import { Baselines } from './baseline.service.js';

@TaskController('Runs', 'baseline')
export class BaselinesController {
  constructor(private readonly baselines: Baselines) {}

  @Post()
  @Allow('organizer')
  @Returns('Run the baseline system; its run replaces its former one', startedJobSchema, 202)
  async start(@Scope() scope: TaskScope): Promise<StartedJob> {
    return { job: await this.baselines.start(scope) };
  }
}
