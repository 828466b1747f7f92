import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { setupOf, Task, type TaskRef } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { Corpora } from '../corpora/corpora.service.js';
import { hasErrors } from '../formats/problem.js';
import { readWith, type Source } from '../formats/source.js';
import { kindOf } from '../kinds/index.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { type JobKind, JobQueue } from '../platform/jobs/job-queue.service.js';
import type { JobFailure } from '../platform/jobs/job.entity.js';
import { questionsOf } from '../questions/questions.store.js';
import { Receipts } from './receipts.service.js';
import { Run } from './run.entity.js';
import { type CheckedRun, Runs } from './runs.service.js';

export const CHECK_RUN: JobKind<{ runId: string }> = { name: 'check-run' };

@Injectable()
export class RunChecker {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly corpora: Corpora,
    private readonly runs: Runs,
    private readonly receipts: Receipts,
    jobs: JobQueue,
  ) {
    jobs.handle(CHECK_RUN, {
      run: ({ runId }) => this.settle(runId),
      onFailure: (manager, { runId }, failure) => this.giveUp(manager, runId, failure),
      onRetry: (manager, { runId }) => this.runs.checkAgain(manager, runId),
    });
  }

  async check(ref: TaskRef, source: Source): Promise<CheckedRun> {
    return kindOf(ref.task.kind).checkRun(source, {
      setup: setupOf(ref),
      questions: await questionsOf(this.dataSource.manager, ref.task),
      documents: this.corpora.lookup(ref.task.corpusId),
    });
  }

  private async settle(id: string): Promise<void> {
    const { manager: direct } = this.dataSource;
    const run = await direct.findOneByOrFail(Run, { id });
    if (run.status !== 'checking') return;
    const task = await direct.findOneByOrFail(Task, { id: run.taskId });
    const campaign = await direct.findOneByOrFail(Campaign, { id: task.campaignId });
    const file = this.files.source(await this.files.get(run.fileId));
    const checked = await readWith(file, run.hints ?? {}, (source) => this.check({ campaign, task }, source));

    await this.dataSource.transaction(async (manager) => {
      const current = await lockTask(manager, task.id, 'read');
      if (!isDeepStrictEqual(current.rules, task.rules)) throw new Error('the rules changed during the check');
      if (hasErrors(checked.problems)) await this.runs.reject(manager, id, 'refused', checked.problems);
      else await this.runs.accept(manager, { campaign, task: current }, run, checked);
      await this.runs.update(manager, id, { reading: checked.reading });
      await this.receipts.mail(manager, id);
    });
  }

  private async giveUp(manager: EntityManager, id: string, { code, message }: JobFailure): Promise<void> {
    const { name } = await manager.findOneByOrFail(Run, { id });
    await this.runs.reject(manager, id, 'failed', [
      { file: name, line: null, column: null, severity: 'error', code, message },
    ]);
    await this.receipts.mail(manager, id);
  }
}
