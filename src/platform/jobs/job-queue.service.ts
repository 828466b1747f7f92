import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config.js';
import { lock, rows } from '../database/sql.js';
import { Upkeep } from '../database/upkeep.service.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import { cancellation, failureOf, type JobHandler, type JobWork } from './job-attempt.js';
import { JobDeliveries } from './job-deliveries.js';
import type { JobKind } from './job-kind.js';
import { JobRunner } from './job-runner.js';

export type { JobKind };

interface NamedJob {
  id: string;
  name: string;
}

export const MAY_BE_RETRIED = `state = 'failed' AND payload <> '{}'`;

/** A failed job can be tried again for a day, which is as long as its uploaded file is kept. */
const FORGET_OLD_JOBS = `
  UPDATE jobs SET payload = '{}' WHERE state = 'failed' AND payload <> '{}' AND heartbeat_at < now() - interval '1 day';
  DELETE FROM jobs WHERE state IN ('done', 'failed') AND heartbeat_at < now() - interval '30 days'`;

/**
 * The `jobs` table holds each job's payload, progress and result; pg-boss decides when it runs. A running job sends
 * heartbeats, which pg-boss 10 lacks, so a dead worker is noticed in seconds however long the job may take.
 */
@Injectable()
export class JobQueue {
  private readonly deliveries: JobDeliveries;
  private readonly works = new Map<string, JobWork>();
  private readonly runners = new Map<string, JobRunner>();
  private stopRecovery?: () => Promise<void>;

  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    upkeep: Upkeep,
  ) {
    this.deliveries = new JobDeliveries(dataSource);
    upkeep.sweeping.listen((manager) => manager.query(FORGET_OLD_JOBS));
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
    await this.deliverWaiting();
    for (const [name, work] of this.works) this.runners.set(name, new JobRunner(work));
    this.stopRecovery = repeat('job recovery', (silence * 1000) / 3, () => this.recover(silence));
  }

  /** Lets the jobs under way finish, and hands back those that take too long. */
  async stop(graceMilliseconds: number): Promise<void> {
    const runners = [...this.runners.values()];
    for (const runner of runners) runner.stop();
    await this.stopRecovery?.();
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
    await rows(manager, 'INSERT INTO jobs (id, name, owner_id, payload, cancellable) VALUES ($1, $2, $3, $4, $5)', [
      id,
      kind.name,
      ownerId,
      JSON.stringify(payload),
      kind.cancellable ?? false,
    ]);
    await this.deliveries.add(manager, kind, id);
    return id;
  }

  /** Starts a job now, unless the very same is under way: a client that lost the answer can ask again. */
  async startOnce<Payload>(kind: JobKind<Payload>, payload: Payload, ownerId: string): Promise<string> {
    const id = await this.dataSource.transaction(async (manager) => {
      await lock(manager, `jobs of ${ownerId}`);
      const [same] = await rows<{ id: string }>(
        manager,
        `SELECT id FROM jobs
         WHERE state IN ('queued', 'running') AND NOT cancelled AND name = $1 AND owner_id = $2 AND payload = $3`,
        [kind.name, ownerId, JSON.stringify(payload)],
      );
      return same?.id ?? this.enqueue(manager, kind, payload, ownerId);
    });
    this.wake(kind);
    return id;
  }

  /** A waiting job fails at once, and a running one at its next report: if it makes none, it ends as it would have. */
  async cancel(id: string): Promise<void> {
    const { manager } = this.dataSource;
    const marked = await rows(manager, 'UPDATE jobs SET cancelled = true WHERE id = $1 AND cancellable RETURNING id', [
      id,
    ]);
    if (marked.length === 0) {
      throw new Refusal(409, 'not-cancellable', {
        en: 'This kind of work cannot be cancelled.',
        fr: 'Ce genre de travail ne peut pas être annulé.',
      });
    }
    await rows(
      manager,
      `UPDATE jobs SET state = 'failed', payload = '{}', failure = $2 WHERE id = $1 AND state = 'queued'`,
      [id, JSON.stringify(failureOf(cancellation()))],
    );
  }

  /** Only a job that the server failed, and not one that was refused for its input. */
  async retry(id: string): Promise<void> {
    const { name } = await this.dataSource.transaction(async (manager) => {
      const [job] = await rows<{ name: string; payload: unknown }>(
        manager,
        `UPDATE jobs SET state = 'queued', failure = NULL, progress = NULL, silences = 0, heartbeat_at = now()
         WHERE id = $1 AND ${MAY_BE_RETRIED} RETURNING name, payload`,
        [id],
      );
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
    this.runners.get(name)?.wake();
  }

  private kindNamed(name: string): JobKind<unknown> {
    return this.works.get(name)?.kind ?? { name };
  }

  /** A backup holds the jobs, and not pg-boss's rows. */
  private async deliverWaiting(): Promise<void> {
    const { manager } = this.dataSource;
    const jobs = await rows<NamedJob>(manager, `SELECT id, name FROM jobs WHERE state = 'queued' ORDER BY created_at`);
    for (const { id, name } of jobs) await this.deliveries.add(manager, this.kindNamed(name), id);
  }

  /** Queues again the running jobs whose worker has sent no heartbeat of late. */
  private async recover(silentSeconds: number): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const jobs = await rows<NamedJob>(
        manager,
        `UPDATE jobs SET state = 'queued', progress = NULL, heartbeat_at = now(), silences = silences + 1
         WHERE id IN (
           SELECT id FROM jobs WHERE state = 'running' AND heartbeat_at <= now() - make_interval(secs => $1)
           FOR UPDATE SKIP LOCKED)
         RETURNING id, name`,
        [silentSeconds],
      );
      for (const { id, name } of jobs) await this.deliveries.renew(manager, this.kindNamed(name), id);
    });
  }
}
