import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import PgBoss from 'pg-boss';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config.js';
import { poolOf } from '../database/open-database.js';
import { lock, rows } from '../database/sql.js';
import { Upkeep } from '../database/upkeep.service.js';
import { logFailure } from '../logger.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import { cancellation, failureOf, type JobHandler } from './job-attempt.js';
import { JobRunner } from './job-runner.js';

/** Names a job, and fixes the type of its payload. */
export interface JobKind<Payload> {
  name: string;
  payload?: Payload;
  /** Its owner may stop it: it changes nothing before its last report of progress, and has no `onFailure`. */
  cancellable?: boolean;
}

export const MAY_BE_RETRIED = `state = 'failed' AND payload <> '{}'`;

/** A failed job can be tried again for a day, which is as long as its uploaded file is kept. */
const FORGET_OLD_JOBS = `
  UPDATE jobs SET payload = '{}' WHERE state = 'failed' AND payload <> '{}' AND heartbeat_at < now() - interval '1 day';
  DELETE FROM jobs WHERE state IN ('done', 'failed') AND heartbeat_at < now() - interval '30 days'`;

/**
 * pg-boss delivers job ids; the `jobs` table holds their state. A running job sends heartbeats, so a dead worker is
 * noticed in seconds however long the job may take.
 */
@Injectable()
export class JobQueue {
  private readonly boss: PgBoss;
  private readonly handlers = new Map<string, JobHandler<unknown>>();
  private readonly runners = new Map<string, JobRunner>();
  private stopRecovery?: () => Promise<void>;

  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    upkeep: Upkeep,
  ) {
    const pool = poolOf(dataSource);
    this.boss = new PgBoss({ db: { executeSql: (text, values) => pool.query(text, values) }, schedule: false });
    this.boss.on('error', (err) => logFailure(err, 'the job queue failed'));
    upkeep.sweeping.listen((manager) => manager.query(FORGET_OLD_JOBS));
  }

  handle<Payload>(kind: JobKind<Payload>, handler: JobHandler<Payload>): void {
    this.handlers.set(kind.name, handler);
  }

  /** Makes the queues, one process at a time: pg-boss's statements deadlock when several start together. */
  async open(): Promise<void> {
    const prepare = async (): Promise<void> => {
      await this.boss.start();
      for (const name of this.handlers.keys()) await this.boss.createQueue(name);
    };
    if (this.config.embedded) return prepare();
    await this.dataSource.transaction((manager) => lock(manager, 'job queues').then(prepare));
  }

  async work(): Promise<void> {
    const silence = this.config.env.PALMARES_JOB_SILENCE_SECONDS;
    // The embedded database has one process: whatever was running died with it.
    await this.recover(this.config.embedded ? 0 : silence);
    for (const [name, handler] of this.handlers) {
      const deliver = (id: string): Promise<void> => this.deliver(this.dataSource.manager, name, id);
      this.runners.set(name, new JobRunner(this.dataSource, this.boss, name, handler, deliver));
    }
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
    await Promise.allSettled(runners.map((runner) => runner.handBack()));
    await this.boss.stop({ graceful: false });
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
    await this.deliver(manager, kind.name, id);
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
        `UPDATE jobs SET state = 'queued', failure = NULL, progress = NULL, errors = 0, silences = 0, heartbeat_at = now()
         WHERE id = $1 AND ${MAY_BE_RETRIED} RETURNING name, payload`,
        [id],
      );
      if (!job) {
        throw new Refusal(409, 'not-retriable', {
          en: 'Only a job that the server failed to finish can be tried again, and for a day.',
          fr: 'Seul un travail que le serveur n’a pas pu terminer peut être relancé, et pendant un jour.',
        });
      }
      await this.handlers.get(job.name)?.onRetry?.(manager, job.payload);
      await this.deliver(manager, job.name, id);
      return job;
    });
    this.wake({ name });
  }

  /** After a commit, spares this process's worker the wait for its next poll. */
  wake({ name }: { name: string }): void {
    this.runners.get(name)?.wake();
  }

  private async deliver(manager: EntityManager, name: string, id: string): Promise<void> {
    const db: PgBoss.Db = { executeSql: async (text, values) => ({ rows: await rows(manager, text, values) }) };
    await this.boss.send(name, { id }, { db, retryLimit: 0, expireInHours: 23 });
  }

  /** Delivers again the jobs that nobody has touched of late. A second delivery is harmless. */
  private async recover(silentSeconds: number): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const jobs = await rows<{ id: string; name: string }>(
        manager,
        `UPDATE jobs SET state = 'queued', heartbeat_at = now(), silences = silences + (state = 'running')::integer
         WHERE id IN (
           SELECT id FROM jobs WHERE state IN ('queued', 'running') AND heartbeat_at <= now() - make_interval(secs => $1)
           FOR UPDATE SKIP LOCKED)
         RETURNING id, name`,
        [silentSeconds],
      );
      for (const job of jobs) await this.deliver(manager, job.name, job.id);
    });
  }
}
