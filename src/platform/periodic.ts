import { logFailure } from './logger.js';

/** Repeats background work, never two rounds at once. The returned function stops it and waits for the last round. */
export function repeat(name: string, milliseconds: number, work: () => Promise<unknown>): () => Promise<void> {
  let round: Promise<unknown> | null = null;
  const timer = setInterval(() => {
    round ??= work()
      .catch((err: unknown) => logFailure(err, `${name} failed`))
      .finally(() => (round = null));
  }, milliseconds).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}
