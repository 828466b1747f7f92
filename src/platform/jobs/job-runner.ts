import type PgBoss from 'pg-boss';
import type { DataSource } from 'typeorm';
import { logFailure } from '../logger.js';
import { JobAttempt, type JobHandler } from './job-attempt.js';

const POLL_MILLISECONDS = 2000;

/**
 * Runs the jobs of one name, one at a time. pg-boss's own `work` leaves the promises that complete a delivery
 * unhandled, and so ends the process when the database goes away.
 */
export class JobRunner {
  readonly ended: Promise<void>;
  private attempt: JobAttempt | null = null;
  private stopping = false;
  private woken = false;
  private endPause?: () => void;

  constructor(
    private readonly dataSource: DataSource,
    private readonly boss: PgBoss,
    private readonly name: string,
    private readonly handler: JobHandler<unknown>,
    private readonly deliver: (id: string) => Promise<void>,
  ) {
    this.ended = this.loop();
  }

  wake(): void {
    this.woken = true;
    this.endPause?.();
  }

  /** It ends after the job under way. */
  stop(): void {
    this.stopping = true;
    this.wake();
  }

  async handBack(): Promise<void> {
    const { attempt } = this;
    if (await attempt?.handBack()) await this.deliver((attempt as JobAttempt).job.id);
  }

  private async loop(): Promise<void> {
    while (!this.stopping) {
      this.woken = false;
      const worked = await this.runNext().catch((error: unknown) => logFailure(error, 'the job queue failed'));
      if (worked || this.woken) continue;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MILLISECONDS);
        this.endPause = (): void => (clearTimeout(timer), resolve());
      });
    }
  }

  private async runNext(): Promise<boolean> {
    const [delivery] = await this.boss.fetch<{ id: string }>(this.name);
    if (!delivery) return false;
    // From here on, a job that gets lost is found by its silence.
    await this.boss.deleteJob(this.name, delivery.id);
    this.attempt = await JobAttempt.claim(this.dataSource, delivery.data.id, this.handler);
    if (await this.attempt?.run()) await this.deliver(delivery.data.id);
    this.attempt = null;
    return true;
  }
}
