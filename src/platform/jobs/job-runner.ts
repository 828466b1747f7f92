import { once } from 'node:events';
import { logFailure } from '../logger.js';
import { outageOf } from '../outage.js';
import { JobAttempt, type JobWork } from './job-attempt.js';

/**
 * Runs the jobs of one kind, each time it is woken. pg-boss's own `work` takes a job and records its outcome outside
 * our transactions, so a crash between the two would strand the job. It also ends the process if the database is away.
 */
export class JobRunner {
  readonly ended: Promise<void>;
  private readonly running = new Map<JobAttempt, Promise<void>>();
  private stopping = false;
  private pause = new AbortController();

  constructor(private readonly work: JobWork) {
    this.ended = this.loop();
  }

  wake(): void {
    this.pause.abort();
  }

  /** It ends after the jobs under way. */
  stop(): void {
    this.stopping = true;
    this.wake();
  }

  async handBack(): Promise<void> {
    await Promise.allSettled([...this.running.keys()].map((attempt) => attempt.handBack()));
  }

  private async loop(): Promise<void> {
    const { concurrency = 1 } = this.work.kind;
    while (!this.stopping) {
      this.pause = new AbortController();
      const attempt = this.running.size < concurrency && (await JobAttempt.claimNext(this.work).catch(noteFailure));
      if (attempt) this.running.set(attempt, this.run(attempt));
      else if (!this.pause.signal.aborted) await once(this.pause.signal, 'abort');
    }
    await Promise.all(this.running.values());
  }

  private async run(attempt: JobAttempt): Promise<void> {
    await attempt.run().catch(noteFailure);
    this.running.delete(attempt);
    this.wake();
  }
}

/** The queue's own polling logs an outage, once. */
function noteFailure(error: unknown): void {
  if (!outageOf(error)) logFailure(error, 'the job queue failed');
}
