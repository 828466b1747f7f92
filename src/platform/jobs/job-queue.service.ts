import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { InBackground } from '../background/in-background.js';
import { Config } from '../config.js';
import { lock } from '../database/sql.js';
import { Upkeep } from '../database/upkeep.service.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import { cancellation, failureOf, type JobHandler, type JobWork } from './job-attempt.js';
import { JobDeliveries } from './job-deliveries.js';
import type { JobKind } from './job-kind.js';
import { JobRunner } from './job-runner.js';
import * as store from './jobs.store.js';

export type { JobKind };

const POLL_MILLISECONDS = 1000;

/** The `jobs` table holds each job's payload, progress and result; pg-boss decides when it runs. */
@Injectable()
export class JobQueue {
  private readonly deliveries: JobDeliveries;
  private readonly works = new Map<string, JobWork>();
  private readonly runners = new Map<string, JobRunner>();
  private stopRecovery?: () => Promise<void>;
  private stopPolling?: () => Promise<void>;

  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    upkeep: Upkeep,
  ) {
    this.deliveries = new JobDeliveries(dataSource);
    upkeep.sweeping.listen(store.forgetOldJobs);
  }

  handle<Payload>(kind: JobKind<Payload>, handler: JobHandler<Payload>): void {
    this.works.set(kind.name, { dataSource: this.dataSource, deliveries: this.deliveries, kind, handler });
  }

  /** Makes the queues, one process at a time: pg-boss's statements deadlock when several start together. */
  async open(): Promise<void> {
    const prepare = (): Promise<void> => this.deliveries.start(this.works.keys());
    if (this.config.embedded) return prepare();
    await this.dataSource.transaction((manager) => lock(manager, 'job queues').then(prepare));
  }

  async work(): Promise<void> {
    const silence = this.config.env.PALMARES_JOB_SILENCE_SECONDS;
    // The embedded database has one process: whatever was running died with it.
    await this.recover(this.config.embedded ? 0 : silence);
    // A backup holds the jobs, and not pg-boss's rows.
    const { manager } = this.dataSource;
    for (const { id, name } of await store.queuedJobs(manager))
      await this.deliveries.add(manager, this.kindNamed(name), id);
    for (const [name, work] of this.works) this.runners.set(name, new JobRunner(work));
    this.stopRecovery = repeat('job recovery', (silence * 1000) / 3, () => this.recover(silence));
    this.stopPolling = repeat('looking for jobs', POLL_MILLISECONDS, () => this.wakeRunnersWithWork());
  }

  /** Lets the jobs under way finish, and hands back those that take too long. */
  async stop(graceMilliseconds: number): Promise<void> {
    const runners = [...this.runners.values()];
    for (const runner of runners) runner.stop();
    await this.stopRecovery?.();
    await this.stopPolling?.();
    await Promise.race([
      Promise.all(runners.map(({ ended }) => ended)),
      sleep(graceMilliseconds, null, { ref: false }),
    ]);
    await Promise.all(runners.map((runner) => runner.handBack()));
    await this.deliveries.stop();
  }

  /** The job exists if and only if the caller's transaction commits. */
  async enqueue<Payload>(
    manager: EntityManager,
    kind: JobKind<Payload>,
    payload: Payload,
    ownerId: string | null,
  ): Promise<string> {
    const id = randomUUID();
    await store.insertJob(manager, id, kind, payload, ownerId);
    await this.deliveries.add(manager, kind, id);
    return id;
  }

  /** Starts a job now, unless the very same is under way: a client that lost the answer can ask again. */
  async startOnce<Payload>(kind: JobKind<Payload>, payload: Payload, ownerId: string): Promise<string> {
    const id = await this.dataSource.transaction(async (manager) => {
      await lock(manager, `jobs of ${ownerId}`);
      const same = await store.sameUnfinishedJob(manager, kind.name, payload, ownerId);
      return same?.id ?? this.enqueue(manager, kind, payload, ownerId);
    });
    this.wake(kind);
    return id;
  }

  /** A waiting job fails at once, and a running one at its next report: if it makes none, it ends as it would have. */
  async cancel(id: string): Promise<void> {
    if (await store.cancelJob(this.dataSource.manager, id, failureOf(cancellation()))) return;
    throw new Refusal(409, 'not-cancellable', {
      en: 'This kind of work cannot be cancelled.',
      fr: 'Ce genre de travail ne peut pas être annulé.',
    });
  }

  /** Only a job that the server failed, and not one that was refused for its input. */
  async retry(id: string): Promise<void> {
    const { name } = await this.dataSource.transaction(async (manager) => {
      const job = await store.requeueFailedJob(manager, id);
      if (!job) {
        throw new Refusal(409, 'not-retriable', {
          en: 'Only a job that the server failed to finish can be tried again, and for a day.',
          fr: 'Seul un travail que le serveur n’a pas pu terminer peut être relancé, et pendant un jour.',
        });
      }
      await this.works.get(job.name)?.handler.onRetry?.(manager, job.payload);
      await this.deliveries.renew(manager, this.kindNamed(job.name), id);
      return job;
    });
    this.wake({ name });
  }

  /** After a commit, spares this process's worker the wait for its next poll. */
  wake({ name }: { name: string }): void {
    // If the background thread is gone, the next one finds the job as it starts.
    this.wakeRunner(name).catch(() => undefined);
  }

  @InBackground()
  private wakeRunner(name: string): Promise<void> {
    return Promise.resolve(this.runners.get(name)?.wake());
  }

  /** One query for all the kinds of job, so that an idle server costs its database next to nothing. */
  private async wakeRunnersWithWork(): Promise<void> {
    for (const name of await store.kindsQueued(this.dataSource.manager)) this.runners.get(name)?.wake();
  }

  private kindNamed(name: string): JobKind<unknown> {
    return this.works.get(name)?.kind ?? { name };
  }

  /**
   * Queues again the running jobs whose worker has been silent too long. pg-boss cannot do this for us. Version 10 only
   * has a fixed time limit, which would either double a long job or leave a killed one waiting for hours, and it would
   * spend a try. Its later versions need Node 22, and graphile-worker needs more than the embedded database's one connection.
   */
  private recover(silentSeconds: number): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const jobs = await store.requeueSilentJobs(manager, silentSeconds);
      for (const { id, name } of jobs) await this.deliveries.renew(manager, this.kindNamed(name), id);
    });
  }
}
