import { logFailure } from './logger.js';
import { type Outage, outageOf } from './outage.js';

/** Repeats background work, never two rounds at once. The returned function stops it and waits for the last round. */
export function repeat(name: string, milliseconds: number, work: () => Promise<unknown>): () => Promise<void> {
  let round: Promise<unknown> | null = null;
  let outage: Outage | null = null;
  const timer = setInterval(() => {
    round ??= work()
      .then(() => (outage = null))
      .catch((err: unknown) => {
        // An outage is logged once, however long it lasts.
        if (!outage || outageOf(err) !== outage) logFailure(err, `${name} failed`);
        outage = outageOf(err);
      })
      .finally(() => (round = null));
  }, milliseconds).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
