import type { EntityManager } from 'typeorm';
import type { Language } from '../../evaluation/language.js';
import { anyRow, firstRow, oneRow, rows } from '../database/sql.js';
import type { JobKind } from './job-kind.js';
import type { Job, JobFailure } from './job.entity.js';

export interface NamedJob {
  id: string;
  name: string;
}

export interface RunningJob extends Pick<Job, 'id' | 'progress'> {
  payload: unknown;
  attempts: number;
  /** How many times its worker died. */
  silences: number;
  cancellable: boolean;
  cancelled: boolean;
}

export interface JobStatus extends Partial<Pick<Job, 'progress' | 'result' | 'failure'>> {
  state: Job['state'];
  /** A payload can hold a one-time link, so it is kept only while the job may run again. */
  dropPayload?: boolean;
}

export interface ListedJob extends NamedJob, Pick<Job, 'state'> {
  owner: string | null;
  createdAt: Date;
  attempts: number;
  detail: string | null;
  retriable: boolean;
}

const UNFINISHED = `state IN ('queued', 'running')`;
/** Reading so much JSON takes a few milliseconds. */
const LONG_OUTCOME_BYTES = 100_000;
const RETRIABLE = `state = 'failed' AND payload <> '{}'`;

/** Jobs have no foreign key: one belongs to the campaign `$1` if its payload names it, or one of its tasks or runs. */
const OF_CAMPAIGN = `(
  payload ->> 'campaign' = (SELECT slug FROM campaigns WHERE id = $1)
  OR payload ->> 'taskId' IN (SELECT id::text FROM tasks WHERE campaign_id = $1)
  OR payload ->> 'runId' IN (SELECT r.id::text FROM runs r JOIN tasks t ON t.id = r.task_id WHERE campaign_id = $1))`;

export async function insertJob(
  manager: EntityManager,
  id: string,
  { name, cancellable = false }: JobKind<unknown>,
  payload: unknown,
  ownerId: string | null,
): Promise<void> {
  const sql = 'INSERT INTO jobs (id, name, owner_id, payload, cancellable) VALUES ($1, $2, $3, $4, $5)';
  await rows(manager, sql, [id, name, ownerId, JSON.stringify(payload), cancellable]);
}

export function sameUnfinishedJob(
  manager: EntityManager,
  name: string,
  payload: unknown,
  ownerId: string,
): Promise<NamedJob | undefined> {
  const sql = `SELECT id, name FROM jobs WHERE ${UNFINISHED} AND NOT cancelled AND name = $1 AND owner_id = $2 AND payload = $3`;
  return firstRow(manager, sql, [name, ownerId, JSON.stringify(payload)]);
}

/** One that has no owner, and whose payload has these fields. */
export function unfinishedSharedJob(
  manager: EntityManager,
  name: string,
  fields: unknown,
): Promise<NamedJob | undefined> {
  const sql = `SELECT id, name FROM jobs WHERE ${UNFINISHED} AND name = $1 AND owner_id IS NULL AND payload @> $2`;
  return firstRow(manager, sql, [name, JSON.stringify(fields)]);
}

/** Whether, for a minute, no worker has been at this job or at another of its kind, behind which it may wait long. */
export function lacksWorker(manager: EntityManager, id: string): Promise<boolean> {
  const sql = `SELECT FROM jobs own WHERE id = $1 AND heartbeat_at < now() - interval '1 minute' AND NOT EXISTS (
    SELECT FROM jobs WHERE name = own.name AND attempts > 0 AND heartbeat_at > now() - interval '1 minute')`;
  return anyRow(manager, sql, [id]);
}

export function hasLongOutcome(manager: EntityManager, id: string): Promise<boolean> {
  const sql = 'SELECT FROM jobs WHERE id = $1 AND octet_length(concat(result, failure)) > $2';
  return anyRow(manager, sql, [id, LONG_OUTCOME_BYTES]);
}

/** Nothing if the job was cancelled or deleted while it waited. */
export function startJob(manager: EntityManager, id: string): Promise<RunningJob | undefined> {
  const sql = `UPDATE jobs SET state = 'running', attempts = attempts + 1, progress = NULL, heartbeat_at = now()
    WHERE id = $1 AND state = 'queued' RETURNING id, payload, progress, attempts, silences, cancellable, cancelled`;
  return firstRow(manager, sql, [id]);
}

/** Nothing if the job was given to another worker meanwhile: its status is then that worker's to write. */
export function saveStatus(
  manager: EntityManager,
  job: RunningJob,
  { state, progress = job.progress, result, failure, dropPayload = false }: JobStatus,
): Promise<{ cancelled: boolean } | undefined> {
  const sql = `UPDATE jobs SET heartbeat_at = now(), state = $3, progress = $4, result = $5, failure = $6,
      payload = CASE WHEN $7 THEN '{}' ELSE payload END
    WHERE id = $1 AND attempts = $2 AND state = 'running' RETURNING cancelled`;
  return firstRow(manager, sql, [job.id, job.attempts, state, progress, result, failure, dropPayload]);
}

/** False if the job is of a kind that cannot be cancelled. A waiting job gets its failure at once. */
export async function cancelJob(manager: EntityManager, id: string, failure: JobFailure): Promise<boolean> {
  const marked = await anyRow(manager, 'UPDATE jobs SET cancelled = true WHERE id = $1 AND cancellable RETURNING id', [
    id,
  ]);
  const sql = `UPDATE jobs SET state = 'failed', payload = '{}', failure = $2 WHERE id = $1 AND state = 'queued'`;
  if (marked) await rows(manager, sql, [id, failure]);
  return marked;
}

export function requeueFailedJob(
  manager: EntityManager,
  id: string,
): Promise<{ name: string; payload: unknown } | undefined> {
  const sql = `UPDATE jobs SET state = 'queued', failure = NULL, progress = NULL, silences = 0, heartbeat_at = now()
    WHERE id = $1 AND ${RETRIABLE} RETURNING name, payload`;
  return firstRow(manager, sql, [id]);
}

export function requeueSilentJobs(manager: EntityManager, silentSeconds: number): Promise<NamedJob[]> {
  const sql = `UPDATE jobs SET state = 'queued', progress = NULL, heartbeat_at = now(), silences = silences + 1
    WHERE id IN (
      SELECT id FROM jobs WHERE state = 'running' AND heartbeat_at <= now() - make_interval(secs => $1)
      FOR UPDATE SKIP LOCKED)
    RETURNING id, name`;
  return rows(manager, sql, [silentSeconds]);
}

export function queuedJobs(manager: EntityManager): Promise<NamedJob[]> {
  return rows(manager, `SELECT id, name FROM jobs WHERE state = 'queued' ORDER BY created_at`);
}

export async function kindsQueued(manager: EntityManager): Promise<string[]> {
  const kinds = await rows<{ name: string }>(manager, `SELECT DISTINCT name FROM jobs WHERE state = 'queued'`);
  return kinds.map(({ name }) => name);
}

export function latestJobs(
  manager: EntityManager,
  state: string | undefined,
  language: Language,
  limit: number,
): Promise<ListedJob[]> {
  const sql = `SELECT j.id, j.name, state, u.login AS owner, j.created_at AS "createdAt", attempts, ${RETRIABLE} AS retriable,
      CASE state WHEN 'failed' THEN failure -> 'message' WHEN 'done' THEN NULL ELSE progress -> 'step' END ->> $2 AS detail
    FROM jobs j LEFT JOIN users u ON u.id = owner_id
    WHERE state = coalesce($1, state) ORDER BY j.created_at DESC LIMIT $3`;
  return rows(manager, sql, [state, language, limit]);
}

/** A queued job that has progress waits for its next try and not for a worker, so `longestWait` leaves it out. */
export function countJobs(manager: EntityManager): Promise<Record<Job['state'] | 'longestWait', number>> {
  const sql = `SELECT count(*) FILTER (WHERE state = 'queued') AS queued, count(*) FILTER (WHERE state = 'running') AS running,
      count(*) FILTER (WHERE state = 'done') AS done, count(*) FILTER (WHERE state = 'failed') AS failed,
      coalesce(extract(epoch FROM now() - min(created_at) FILTER (WHERE state = 'queued' AND progress IS NULL)), 0)::float8
        AS "longestWait"
    FROM jobs`;
  return oneRow(manager, sql);
}

export function hasUnfinishedJobs(manager: EntityManager, campaignId: string): Promise<boolean> {
  return anyRow(manager, `SELECT FROM jobs WHERE ${UNFINISHED} AND ${OF_CAMPAIGN} LIMIT 1`, [campaignId]);
}

export function isReadByAJob(manager: EntityManager, fileId: string): Promise<boolean> {
  return anyRow(manager, `SELECT FROM jobs WHERE ${UNFINISHED} AND payload ->> 'fileId' = $1`, [fileId]);
}

export async function deleteCampaignJobs(manager: EntityManager, id: string, slug: string): Promise<void> {
  const sql = `DELETE FROM jobs WHERE ${OF_CAMPAIGN} OR (name = 'import-campaign' AND result ->> 'subject' = $2)
    OR id IN (SELECT mail_job FROM invitations WHERE campaign_id = $1)`;
  await rows(manager, sql, [id, slug]);
}

/** Failures are searched too, since a mail server's refusal quotes the address. */
export async function deleteMailJobs(manager: EntityManager, address: string): Promise<void> {
  const sql = `DELETE FROM jobs WHERE fold_case(payload ->> 'to') = fold_case($1)
    OR owner_id IS NULL AND strpos(fold_case(failure::text), fold_case($1)) > 0`;
  await rows(manager, sql, [address]);
}

/** A failed job can be tried again for a day, which is as long as its uploaded file is kept. */
export async function forgetOldJobs(manager: EntityManager): Promise<void> {
  await rows(manager, `UPDATE jobs SET payload = '{}' WHERE ${RETRIABLE} AND heartbeat_at < now() - interval '1 day'`);
  await rows(manager, `DELETE FROM jobs WHERE NOT ${UNFINISHED} AND heartbeat_at < now() - interval '30 days'`);
}
