import PgBoss from 'pg-boss';
import type { DataSource, EntityManager } from 'typeorm';
import { poolOf } from '../database/open-database.js';
import { rows } from '../database/sql.js';
import { logFailure } from '../logger.js';
import type { JobKind, RetryPolicy } from './job-kind.js';

const DEFAULT_RETRIES: RetryPolicy = { limit: 2, delaySeconds: 1 };
/** The longest that pg-boss allows. A dead worker is noticed much sooner, by its missing heartbeats. */
const LONGEST_JOB_HOURS = 23;

export interface Delivery {
  id: string;
  isLastTry: boolean;
}

function within(manager: EntityManager): PgBoss.Db {
  return { executeSql: async (text, values) => ({ rows: await rows(manager, text, values) }) };
}

/**
 * pg-boss decides which job runs next, counts its tries and spaces them out. It holds one row for each unfinished job,
 * under that job's id. Each call takes the transaction that changes the job's row in `jobs`, so the two always agree.
 */
export class JobDeliveries {
  private readonly boss: PgBoss;

  constructor(dataSource: DataSource) {
    const pool = poolOf(dataSource);
    this.boss = new PgBoss({ db: { executeSql: (text, values) => pool.query(text, values) }, schedule: false });
    this.boss.on('error', (error) => logFailure(error, 'the job queue failed'));
  }

  async start(names: Iterable<string>): Promise<void> {
    await this.boss.start();
    for (const name of names) await this.boss.createQueue(name);
  }

  stop(): Promise<void> {
    return this.boss.stop({ graceful: false });
  }

  /** Does nothing if the job is already in the queue. */
  async add(manager: EntityManager, { name, retries = DEFAULT_RETRIES }: JobKind<unknown>, id: string): Promise<void> {
    const options = {
      id,
      db: within(manager),
      retryLimit: retries.limit,
      retryDelay: retries.delaySeconds,
      retryBackoff: true,
      expireInHours: LONGEST_JOB_HOURS,
    };
    await this.boss.send({ name, options });
  }

  /** The oldest job that is due. No other worker gets it. */
  async take(manager: EntityManager, { name }: JobKind<unknown>): Promise<Delivery | null> {
    const [job] = await this.boss.fetch(name, { db: within(manager), includeMetadata: true });
    return job ? { id: job.id, isLastTry: job.retryCount >= job.retryLimit } : null;
  }

  /** Spends one of the job's tries, and delivers it again after a pause. */
  async retryLater(manager: EntityManager, { name }: JobKind<unknown>, id: string): Promise<void> {
    await this.boss.fail(name, id, {}, { db: within(manager) });
  }

  /** Delivers the job again at once, with all its tries. */
  async renew(manager: EntityManager, kind: JobKind<unknown>, id: string): Promise<void> {
    await this.remove(manager, kind, id);
    await this.add(manager, kind, id);
  }

  async remove(manager: EntityManager, { name }: JobKind<unknown>, id: string): Promise<void> {
    await this.boss.deleteJob(name, id, { db: within(manager) });
  }
}
