import { setTimeout as sleep } from 'node:timers/promises';
import type { DataSource, EntityManager } from 'typeorm';
import { ConfirmationNeeded } from '../consent.js';
import { rows } from '../database/sql.js';
import { logFailure, logger } from '../logger.js';
import { OUTAGE_REFUSALS, outageOf } from '../outage.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import type { JobFailure, JobProgress, JobResult } from './job.entity.js';

const MAX_ERRORS = 3;
/** A job may be what kills its workers. More often it is only unlucky, so it gets many chances. */
const MAX_SILENCES = 10;
const HEARTBEAT_MILLISECONDS = 500;
const OUTAGE_PAUSE_MILLISECONDS = 1000;

/** Throws once the job has been cancelled. */
export type ReportProgress = (progress: JobProgress) => void;

export interface JobHandler<Payload> {
  /** It may run twice for one job. A Refusal fails the job at once; any other error is tried again. */
  run(payload: Payload, report: ReportProgress): Promise<JobResult | void>;
  /** Runs in the transaction that marks the job as failed. */
  onFailure?(manager: EntityManager, payload: Payload, failure: JobFailure): Promise<void>;
  /** Undoes `onFailure`, in the transaction that queues a failed job again. */
  onRetry?(manager: EntityManager, payload: Payload): Promise<void>;
}

interface ClaimedJob {
  id: string;
  name: string;
  payload: unknown;
  attempts: number;
  errors: number;
  silences: number;
  cancellable: boolean;
  cancelled: boolean;
}

export function cancellation(): Refusal {
  return new Refusal(409, 'cancelled', { en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' });
}

export function failureOf(error: unknown): JobFailure {
  const refusal = outageOf(error) === 'disk-full' ? OUTAGE_REFUSALS['disk-full'] : error;
  if (refusal instanceof Refusal) {
    const consequences = refusal instanceof ConfirmationNeeded ? refusal.consequences : [];
    return { code: refusal.code, message: refusal.text, problems: refusal.problems, consequences };
  }
  const cause = error instanceof Error ? error.message : String(error);
  return {
    code: 'job-failed',
    message: {
      en: `The server could not finish this work (${cause}). Try again, or tell its administrator.`,
      fr: `Le serveur n’a pas pu terminer ce travail (${cause}). Réessayez, ou prévenez son administrateur.`,
    },
    problems: [],
  };
}

/** One worker's turn at one job. */
export class JobAttempt {
  private progress: JobProgress | null = null;
  private handedBack = false;

  private constructor(
    private readonly dataSource: DataSource,
    private readonly handler: JobHandler<unknown>,
    readonly job: ClaimedJob,
  ) {}

  /** Null if another worker has the job. */
  static async claim(dataSource: DataSource, id: string, handler: JobHandler<unknown>): Promise<JobAttempt | null> {
    const [job] = await rows<ClaimedJob>(
      dataSource.manager,
      `UPDATE jobs SET state = 'running', attempts = attempts + 1, heartbeat_at = now() WHERE id = $1 AND state = 'queued'
       RETURNING id, name, payload, attempts, errors, silences, cancellable, cancelled`,
      [id],
    );
    return job ? new JobAttempt(dataSource, handler, job) : null;
  }

  /** Returns whether the job must be delivered again. */
  async run(): Promise<boolean> {
    const { job } = this;
    const stopHeartbeat = repeat('a job’s heartbeat', HEARTBEAT_MILLISECONDS, () =>
      this.update('progress = $3', this.progress),
    );
    try {
      if (job.silences >= MAX_SILENCES) return await this.fail(new Error(`its worker stopped ${MAX_SILENCES} times`));
      const result = await this.handler.run(job.payload, (reported) => {
        if (job.cancelled) throw cancellation();
        this.progress = reported;
      });
      // A payload can hold a one-time link, so it is kept only while the job may run again.
      await this.insist(() => this.update(`state = 'done', payload = '{}', result = $3`, result ?? null));
      logger.info({ job: job.id, name: job.name }, 'a job is done');
      return false;
    } catch (error) {
      return this.handedBack ? false : await this.settle(error);
    } finally {
      await stopHeartbeat();
    }
  }

  /** For a process that stops. It costs the job none of its chances. */
  handBack(): Promise<boolean> {
    this.handedBack = true;
    return this.update(`state = 'queued', progress = $3`, null);
  }

  private async settle(error: unknown): Promise<boolean> {
    if (error instanceof Refusal) return this.fail(error);
    const { id, name, errors, cancellable } = this.job;
    logFailure(error, 'a job failed', { job: id, name });
    const outage = outageOf(error);
    // An import that fills the disk would fill it again at each try. Other jobs wait for the outage to end.
    if (outage ? outage === 'disk-full' && cancellable : errors + 1 >= MAX_ERRORS) return this.fail(error);
    if (outage) await sleep(OUTAGE_PAUSE_MILLISECONDS);
    return this.insist(() => this.update(`state = 'queued', errors = errors + ${outage ? 0 : 1}, progress = $3`, null));
  }

  private async fail(error: unknown): Promise<false> {
    const failure = failureOf(error);
    const change = `state = 'failed', failure = $3${error instanceof Refusal ? `, payload = '{}'` : ''}`;
    await this.insist(() =>
      this.dataSource.transaction(async (manager) => {
        if (await this.update(change, failure, manager))
          await this.handler.onFailure?.(manager, this.job.payload, failure);
      }),
    );
    return false;
  }

  /** The outcome of a job is written however long the database is away. */
  private async insist<Result>(write: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await write();
      } catch (error) {
        if (!outageOf(error) || this.handedBack) throw error;
        await sleep(OUTAGE_PAUSE_MILLISECONDS);
      }
    }
  }

  /** A worker that was given up for dead must not overwrite its successor. */
  private async update(change: string, value: unknown, manager = this.dataSource.manager): Promise<boolean> {
    const [row] = await rows<{ cancelled: boolean }>(
      manager,
      `UPDATE jobs SET heartbeat_at = now(), ${change} WHERE id = $1 AND attempts = $2 AND state = 'running' RETURNING cancelled`,
      [this.job.id, this.job.attempts, value && JSON.stringify(value)],
    );
    this.job.cancelled ||= row?.cancelled ?? false;
    return row !== undefined;
  }
}
