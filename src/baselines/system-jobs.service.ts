import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Endpoints } from '../endpoints/endpoints.service.js';
import { Turns } from '../endpoints/turns.js';
import { type JobKind, JobQueue } from '../platform/jobs/job-queue.service.js';
import { BaselineRuns } from './baseline-runs.service.js';
import * as store from './system-runs.store.js';
import { SystemTurn } from './system-turn.js';
import { refusingAsHttp, TaskSources } from './task-sources.service.js';
import { unfinished } from './wording.js';

interface Payload {
  taskId: string;
  id: string;
  userId: string;
}

/** It mostly waits for a model, and may take hours: one task's must not hold up another's. */
const RUN_SYSTEM: JobKind<Payload> = { name: 'run-system', concurrency: 4 };

/** Runs the systems that organizers have started. */
@Injectable()
export class SystemJobs implements OnModuleDestroy {
  private readonly turns = new Turns();

  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: JobQueue,
    private readonly endpoints: Endpoints,
    private readonly sources: TaskSources,
    private readonly baselines: BaselineRuns,
  ) {
    jobs.handle(RUN_SYSTEM, {
      run: (payload) => refusingAsHttp(() => this.run(payload)),
      async onFailure(manager, { id }, { message }) {
        await store.end(manager, { id }, { state: 'failed', outcome: unfinished(message) });
      },
    });
  }

  onModuleDestroy(): void {
    this.turns.close();
  }

  async enqueue(manager: EntityManager, payload: Payload): Promise<void> {
    await this.jobs.enqueue(manager, RUN_SYSTEM, payload, payload.userId);
  }

  wake(): void {
    this.jobs.wake(RUN_SYSTEM);
  }

  private async run({ id, userId }: Payload): Promise<void> {
    const { dataSource, endpoints, sources, baselines } = this;
    const run = await store.takeTurn(dataSource.manager, id);
    if (!run) return;
    await this.turns.take(new SystemTurn({ dataSource, endpoints, sources, baselines }, run, userId));
  }
}
