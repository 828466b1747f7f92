import { setTimeout as sleep } from 'node:timers/promises';
import type { DataSource, EntityManager } from 'typeorm';
import { capProblems } from '../../formats/report.js';
import { ConfirmationNeeded } from '../consent.js';
import { logFailure, logger } from '../logger.js';
import { OUTAGE_REFUSALS, outageOf } from '../outage.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import type { JobDeliveries } from './job-deliveries.js';
import type { JobKind } from './job-kind.js';
import type { JobFailure, JobProgress, JobResult } from './job.entity.js';
import { type JobStatus, type RunningJob, saveStatus, startJob } from './jobs.store.js';

/** A job may be what kills its workers. More often it is only unlucky, so it gets many chances. */
const MAX_SILENCES = 10;
const PROGRESS_MILLISECONDS = 500;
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

export function cancellation(): Refusal {
  return new Refusal(409, 'cancelled', { en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' });
}

function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A job's outcome is stored and sent as one value, so its problems must not grow with the number of its files. */
function withFewerProblems<Outcome extends JobResult | JobFailure>(outcome: Outcome): Outcome {
  return { ...outcome, problems: capProblems(outcome.problems) };
}

export function failureOf(error: unknown): JobFailure {
  const refusal = outageOf(error) === 'disk-full' ? OUTAGE_REFUSALS['disk-full'] : error;
  if (refusal instanceof Refusal) {
    const consequences = refusal instanceof ConfirmationNeeded ? refusal.consequences : [];
    const { status, code, text, problems } = refusal;
    return { status, code, message: text, problems, consequences };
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
  private handedBack = false;

  private constructor(
    private readonly work: JobWork,
    private readonly job: RunningJob,
    private readonly isLastTry: boolean,
  ) {}

  /** Null if no job of this kind is due. */
  static claimNext(work: JobWork): Promise<JobAttempt | null> {
    const { dataSource, deliveries, kind } = work;
    return dataSource.transaction(async (manager) => {
      for (;;) {
        const delivery = await deliveries.take(manager, kind);
        if (!delivery) return null;
        const job = await startJob(manager, delivery.id);
        if (job) return new JobAttempt(work, job, delivery.isLastTry);
        await deliveries.remove(manager, kind, delivery.id);
      }
    });
  }

  async run(): Promise<void> {
    const { job } = this;
    const { dataSource, handler, kind } = this.work;
    // Saving the progress is also the sign that this worker is alive.
    const stopSaving = repeat('saving a job’s progress', PROGRESS_MILLISECONDS, async () => {
      const saved = await saveStatus(dataSource.manager, job, { state: 'running' });
      if (saved?.cancelled) job.cancelled = true;
    });
    try {
      if (job.silences >= MAX_SILENCES) return await this.fail(new Error(`its worker stopped ${MAX_SILENCES} times`));
      const result = await handler.run(job.payload, (progress) => {
        if (job.cancelled) throw cancellation();
        job.progress = progress;
      });
      await this.end({ state: 'done', result: result ? withFewerProblems(result) : null, dropPayload: true }, 'remove');
      logger.info({ job: job.id, name: kind.name }, 'a job is done');
    } catch (error) {
      if (!this.handedBack) await this.handleError(error);
    } finally {
      await stopSaving();
    }
  }

  /** For a process that stops. It costs the job none of its tries. */
  handBack(): Promise<void> {
    this.handedBack = true;
    return this.end({ state: 'queued', progress: null }, 'renew');
  }

  private async handleError(error: unknown): Promise<void> {
    if (error instanceof Refusal) return this.fail(error);
    const { kind, handler } = this.work;
    logFailure(error, 'a job failed', { job: this.job.id, name: kind.name });
    const outage = outageOf(error);
    // An import that fills the disk would fill it again at each try. Other jobs wait for the outage to end.
    if (outage === 'disk-full' && this.job.cancellable) return this.fail(error);
    if (outage) {
      await sleep(OUTAGE_PAUSE_MILLISECONDS);
      return this.end({ state: 'queued', progress: null }, 'renew');
    }
    if (this.isLastTry || handler.isPermanent?.(error)) return this.fail(error);
    await this.end({ state: 'queued', progress: waitingAfter(error) }, 'retryLater');
  }

  private fail(error: unknown): Promise<void> {
    const failure = withFewerProblems(failureOf(error));
    return this.end({ state: 'failed', failure, dropPayload: error instanceof Refusal }, 'remove');
  }

  /** Saves the outcome and tells the queue in one transaction, however long the database is away. */
  private async end(status: JobStatus, delivery: 'remove' | 'renew' | 'retryLater'): Promise<void> {
    const { dataSource, deliveries, handler, kind } = this.work;
    for (;;) {
      try {
        return await dataSource.transaction(async (manager) => {
          if (!(await saveStatus(manager, this.job, status))) return;
          await deliveries[delivery](manager, kind, this.job.id);
          if (status.failure) await handler.onFailure?.(manager, this.job.payload, status.failure);
        });
      } catch (error) {
        if (!outageOf(error) || this.handedBack) throw error;
        await sleep(OUTAGE_PAUSE_MILLISECONDS);
      }
    }
  }
}
