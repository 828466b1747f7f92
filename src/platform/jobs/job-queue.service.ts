import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import PgBoss from 'pg-boss';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config.js';
import { poolOf } from '../database/open-database.js';
import { lock, rows } from '../database/sql.js';
import { logger } from '../logger.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import { attemptJob, cancellation, failureOf, type JobHandler } from './job-attempt.js';

/** Names a job, and fixes the type of its payload. */
export interface JobKind<Payload> {
  name: string;
  payload?: Payload;
  /** Its owner may stop it: it changes nothing before its last report of progress, and has no `onFailure`. */
  cancellable?: boolean;
}

/**
 * pg-boss delivers job ids; the `jobs` table holds their state. A running job sends heartbeats, so a dead worker is
 * noticed in seconds however long the job may take.
 */
@Injectable()
export class JobQueue implements OnModuleDestroy {
  private readonly boss: PgBoss;
  private readonly handlers = new Map<string, JobHandler<unknown>>();
  private readonly workers = new Map<string, string>();
  private stopRecovery?: () => Promise<void>;

  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
  ) {
    const pool = poolOf(dataSource);
    this.boss = new PgBoss({ db: { executeSql: (text, values) => pool.query(text, values) }, schedule: false });
    this.boss.on('error', (err) => logger.warn({ err }, 'the job queue met an error'));
  }

  handle<Payload>(kind: JobKind<Payload>, handler: JobHandler<Payload>): void {
    this.handlers.set(kind.name, handler);
  }

  async start(): Promise<void> {
    await this.boss.start();
    // The embedded database has one process: whatever was running died with it.
    const silence = this.config.env.PALMARES_JOB_SILENCE_SECONDS;
    for (const name of this.handlers.keys()) await this.boss.createQueue(name);
    await this.recover(this.config.embedded ? 0 : silence);
    for (const [name, handler] of this.handlers) await this.work(name, handler);
    this.stopRecovery = repeat('job recovery', (silence * 1000) / 3, () => this.recover(silence));
  }

  async onModuleDestroy(): Promise<void> {
    await this.stopRecovery?.();
    await this.boss.stop({ graceful: true, wait: true, timeout: 10_000 });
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

  /** After a commit, spares this process's worker the wait for its next poll. */
  wake({ name }: { name: string }): void {
    const worker = this.workers.get(name);
    if (worker) this.boss.notifyWorker(worker);
  }

  private async deliver(manager: EntityManager, name: string, id: string): Promise<void> {
    const db: PgBoss.Db = { executeSql: async (text, values) => ({ rows: await rows(manager, text, values) }) };
    await this.boss.send(name, { id }, { db, retryLimit: 0, expireInHours: 23 });
  }

  private async work(name: string, handler: JobHandler<unknown>): Promise<void> {
    const worker = await this.boss.work<{ id: string }>(name, { pollingIntervalSeconds: 2 }, async (deliveries) => {
      for (const { data } of deliveries) {
        const again = await attemptJob(this.dataSource, data.id, handler);
        if (again) await this.deliver(this.dataSource.manager, name, data.id);
      }
      this.wake({ name });
    });
    this.workers.set(name, worker);
  }

  /** Delivers again the jobs that nobody has touched of late. A second delivery is harmless. */
  private async recover(silentSeconds: number): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const jobs = await rows<{ id: string; name: string }>(
        manager,
        `UPDATE jobs SET state = 'queued', heartbeat_at = now()
         WHERE state IN ('queued', 'running') AND heartbeat_at <= now() - make_interval(secs => $1)
         RETURNING id, name`,
        [silentSeconds],
      );
      for (const job of jobs) await this.deliver(manager, job.name, job.id);
    });
  }
}
