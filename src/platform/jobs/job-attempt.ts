import type { DataSource, EntityManager } from 'typeorm';
import { ConfirmationNeeded } from '../consent.js';
import { rows } from '../database/sql.js';
import { logger } from '../logger.js';
import { repeat } from '../periodic.js';
import { Refusal } from '../refusal.js';
import type { JobFailure, JobProgress, JobResult } from './job.entity.js';

const MAX_ATTEMPTS = 3;
const HEARTBEAT_MILLISECONDS = 500;

/** Throws once the job has been cancelled. */
export type ReportProgress = (progress: JobProgress) => void;

export interface JobHandler<Payload> {
  /** It may run twice for one job. A Refusal fails the job at once; any other error is tried again. */
  run(payload: Payload, report: ReportProgress): Promise<JobResult | void>;
  /** Runs in the transaction that marks the job as failed. */
  onFailure?(manager: EntityManager, payload: Payload, failure: JobFailure): Promise<void>;
}

export function cancellation(): Refusal {
  return new Refusal(409, 'cancelled', { en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' });
}

export function failureOf(error: unknown): JobFailure {
  if (error instanceof Refusal) {
    const consequences = error instanceof ConfirmationNeeded ? error.consequences : [];
    return { code: error.code, message: error.text, problems: error.problems, consequences };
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

/** Runs a queued job once; does nothing if another worker has it. Returns whether it must be delivered again. */
export async function attemptJob(dataSource: DataSource, id: string, handler: JobHandler<unknown>): Promise<boolean> {
  const [job] = await rows<{ payload: unknown; attempts: number; cancelled: boolean }>(
    dataSource.manager,
    `UPDATE jobs SET state = 'running', attempts = attempts + 1, heartbeat_at = now()
     WHERE id = $1 AND state = 'queued' RETURNING payload, attempts, cancelled`,
    [id],
  );
  if (!job) return false;

  let { cancelled } = job;
  // A worker that was given up for dead must not overwrite its successor.
  const update = async (manager: EntityManager, change: string, value: unknown): Promise<boolean> => {
    const sql = `UPDATE jobs SET heartbeat_at = now(), ${change}
                 WHERE id = $1 AND attempts = $2 AND state = 'running' RETURNING cancelled`;
    const [row] = await rows<{ cancelled: boolean }>(manager, sql, [id, job.attempts, value && JSON.stringify(value)]);
    cancelled ||= row?.cancelled ?? false;
    return row !== undefined;
  };
  let progress: JobProgress | null = null;
  const stopHeartbeat = repeat('job heartbeat', HEARTBEAT_MILLISECONDS, () =>
    update(dataSource.manager, 'progress = $3', progress),
  );
  try {
    if (job.attempts > MAX_ATTEMPTS) throw new Error(`its worker stopped ${MAX_ATTEMPTS} times`);
    const result = await handler.run(job.payload, (reported) => {
      if (cancelled) throw cancellation();
      progress = reported;
    });
    // A payload can hold a one-time link, so none outlives its job.
    await update(dataSource.manager, `state = 'done', payload = '{}', result = $3`, result ?? null);
    return false;
  } catch (error) {
    if (!(error instanceof Refusal)) {
      logger.error({ err: error, job: id }, 'a job failed');
      if (job.attempts < MAX_ATTEMPTS) return await update(dataSource.manager, `state = 'queued', progress = $3`, null);
    }
    const failure = failureOf(error);
    await dataSource.transaction(async (manager) => {
      if (await update(manager, `state = 'failed', payload = '{}', failure = $3`, failure)) {
        await handler.onFailure?.(manager, job.payload, failure);
      }
    });
    return false;
  } finally {
    await stopHeartbeat();
  }
}
