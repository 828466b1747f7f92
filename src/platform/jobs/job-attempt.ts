import { setTimeout as sleep } from 'node:timers/promises';
import type { DataSource, EntityManager } from 'typeorm';
import { ConfirmationNeeded } from '../consent.js';
import { rows } from '../database/sql.js';
import { logFailure, logger } from '../logger.js';
import { OUTAGE_REFUSALS, outageOf } from '../outage.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import type { JobDeliveries } from './job-deliveries.js';
import type { JobKind } from './job-kind.js';
import type { JobFailure, JobProgress, JobResult } from './job.entity.js';

/** A job may be what kills its workers. More often it is only unlucky, so it gets many chances. */
const MAX_SILENCES = 10;
const HEARTBEAT_MILLISECONDS = 500;
const OUTAGE_PAUSE_MILLISECONDS = 1000;

/** Throws once the job has been cancelled. */
export type ReportProgress = (progress: JobProgress) => void;

export interface JobHandler<Payload> {
  /** It may run twice for one job. A Refusal fails the job at once; any other error is tried again. */
  run(payload: Payload, report: ReportProgress): Promise<JobResult | void>;
  /** Whether another try is sure to meet the same error. The job then fails at once. */
  isPermanent?(error: unknown): boolean;
  /** Runs in the transaction that marks the job as failed. */
  onFailure?(manager: EntityManager, payload: Payload, failure: JobFailure): Promise<void>;
  /** Undoes `onFailure`, in the transaction that queues a failed job again. */
  onRetry?(manager: EntityManager, payload: Payload): Promise<void>;
}

/** All that it takes to run the jobs of one kind. */
export interface JobWork {
  dataSource: DataSource;
  deliveries: JobDeliveries;
  kind: JobKind<unknown>;
  handler: JobHandler<unknown>;
}

interface ClaimedJob {
  id: string;
  payload: unknown;
  attempts: number;
  silences: number;
  cancellable: boolean;
  cancelled: boolean;
}

export function cancellation(): Refusal {
  return new Refusal(409, 'cancelled', { en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' });
}

function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function failureOf(error: unknown): JobFailure {
  const refusal = outageOf(error) === 'disk-full' ? OUTAGE_REFUSALS['disk-full'] : error;
  if (refusal instanceof Refusal) {
    const consequences = refusal instanceof ConfirmationNeeded ? refusal.consequences : [];
    return { code: refusal.code, message: refusal.text, problems: refusal.problems, consequences };
  }
  const cause = causeOf(error);
  return {
    code: 'job-failed',
    message: {
      en: `The server could not finish this work (${cause}). Try again, or tell its administrator.`,
      fr: `Le serveur n’a pas pu terminer ce travail (${cause}). Réessayez, ou prévenez son administrateur.`,
    },
    problems: [],
  };
}

/** What a job shows while it waits for its next try. */
function waitingAfter(error: unknown): JobProgress {
  const cause = causeOf(error);
  const step = { en: `Will be tried again (${cause})`, fr: `Nouvel essai à venir (${cause})` };
  return { step, done: 0, total: null };
}

/** One worker's turn at one job. */
export class JobAttempt {
  private progress: JobProgress | null = null;
  private handedBack = false;

  private constructor(
    private readonly work: JobWork,
    private readonly job: ClaimedJob,
    private readonly isLastTry: boolean,
  ) {}

  /** Null if no job of this kind is due. */
  static claimNext(work: JobWork): Promise<JobAttempt | null> {
    const { dataSource, deliveries, kind } = work;
    return dataSource.transaction(async (manager) => {
      for (;;) {
        const delivery = await deliveries.take(manager, kind);
        if (!delivery) return null;
        const [job] = await rows<ClaimedJob>(
          manager,
          `UPDATE jobs SET state = 'running', attempts = attempts + 1, progress = NULL, heartbeat_at = now()
           WHERE id = $1 AND state = 'queued' RETURNING id, payload, attempts, silences, cancellable, cancelled`,
          [delivery.id],
        );
        if (job) return new JobAttempt(work, job, delivery.isLastTry);
        // The job was cancelled or deleted while it waited.
        await deliveries.remove(manager, kind, delivery.id);
      }
    });
  }

  async run(): Promise<void> {
    const { job } = this;
    const { dataSource, handler } = this.work;
    const stopHeartbeat = repeat('a job’s heartbeat', HEARTBEAT_MILLISECONDS, () =>
      this.update(dataSource.manager, 'progress = $3', this.progress),
    );
    try {
      if (job.silences >= MAX_SILENCES) return await this.fail(new Error(`its worker stopped ${MAX_SILENCES} times`));
      const result = await handler.run(job.payload, (reported) => {
        if (job.cancelled) throw cancellation();
        this.progress = reported;
      });
      await this.succeed(result ?? null);
    } catch (error) {
      if (!this.handedBack) await this.settle(error);
    } finally {
      await stopHeartbeat();
    }
  }

  /** For a process that stops. It costs the job none of its tries. */
  handBack(): Promise<void> {
    this.handedBack = true;
    return this.requeue();
  }

  private async settle(error: unknown): Promise<void> {
    if (error instanceof Refusal) return this.fail(error);
    const { deliveries, kind, handler } = this.work;
    logFailure(error, 'a job failed', { job: this.job.id, name: kind.name });
    const outage = outageOf(error);
    // An import that fills the disk would fill it again at each try. Other jobs wait for the outage to end.
    if (outage === 'disk-full' && this.job.cancellable) return this.fail(error);
    if (outage) {
      await sleep(OUTAGE_PAUSE_MILLISECONDS);
      return this.requeue();
    }
    if (this.isLastTry || handler.isPermanent?.(error)) return this.fail(error);
    await this.end(`state = 'queued', progress = $3`, waitingAfter(error), (manager) =>
      deliveries.retryLater(manager, kind, this.job.id),
    );
  }

  private async succeed(result: JobResult | null): Promise<void> {
    const { deliveries, kind } = this.work;
    // A payload can hold a one-time link, so it is kept only while the job may run again.
    await this.end(`state = 'done', payload = '{}', result = $3`, result, (manager) =>
      deliveries.remove(manager, kind, this.job.id),
    );
    logger.info({ job: this.job.id, name: kind.name }, 'a job is done');
  }

  private requeue(): Promise<void> {
    const { deliveries, kind } = this.work;
    return this.end(`state = 'queued', progress = $3`, null, (manager) => deliveries.renew(manager, kind, this.job.id));
  }

  private fail(error: unknown): Promise<void> {
    const { deliveries, kind, handler } = this.work;
    const failure = failureOf(error);
    const change = `state = 'failed', failure = $3${error instanceof Refusal ? `, payload = '{}'` : ''}`;
    return this.end(change, failure, async (manager) => {
      await deliveries.remove(manager, kind, this.job.id);
      await handler.onFailure?.(manager, this.job.payload, failure);
    });
  }

  /** Writes the attempt's outcome and what follows from it in one transaction, however long the database is away. */
  private async end(change: string, value: unknown, follow: (manager: EntityManager) => Promise<void>): Promise<void> {
    for (;;) {
      try {
        return await this.work.dataSource.transaction(async (manager) => {
          if (await this.update(manager, change, value)) await follow(manager);
        });
      } catch (error) {
        if (!outageOf(error) || this.handedBack) throw error;
        await sleep(OUTAGE_PAUSE_MILLISECONDS);
      }
    }
  }

  /** A worker that was given up for dead must not overwrite its successor. */
  private async update(manager: EntityManager, change: string, value: unknown): Promise<boolean> {
    const [row] = await rows<{ cancelled: boolean }>(
      manager,
      `UPDATE jobs SET heartbeat_at = now(), ${change} WHERE id = $1 AND attempts = $2 AND state = 'running' RETURNING cancelled`,
      [this.job.id, this.job.attempts, value && JSON.stringify(value)],
    );
    this.job.cancelled ||= row?.cancelled ?? false;
    return row !== undefined;
  }
}
