import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { DEFAULT_CONCURRENCY } from './endpoint.js';

export interface Pace {
  concurrency?: number;
  /** Calls in any 60 seconds. By default, no limit. */
  perMinute?: number;
}

/** Paces the calls to one endpoint. Clients that share a gate share its limits. */
export class Gate {
  readonly concurrency: number;
  private readonly queue: PQueue;
  private holds = 0;

  constructor({ concurrency = DEFAULT_CONCURRENCY, perMinute }: Pace = {}) {
    this.concurrency = concurrency;
    const rate = perMinute ? { intervalCap: perMinute, interval: 60_000, strict: true } : {};
    this.queue = new PQueue({ concurrency, ...rate });
  }

  pass<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    return this.queue.add(call, { signal });
  }

  /** An endpoint that asks one call to wait means all of them. */
  async hold(milliseconds: number, signal: AbortSignal): Promise<void> {
    this.holds += 1;
    this.queue.pause();
    try {
      await sleep(milliseconds, undefined, { signal });
    } finally {
      this.holds -= 1;
      if (this.holds === 0) this.queue.start();
    }
  }
}
