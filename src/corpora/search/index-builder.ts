import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { IndexedDocument } from '../../search/index-file.js';
import type { BuildOrder, Page } from './index-builder.worker.js';

/** Builds an index in a thread of its own, which gives its memory back at the end. `pages` gives no empty page. */
export async function buildInThread(
  order: BuildOrder,
  pages: AsyncIterable<IndexedDocument[]>,
  onProgress: (documents: number) => void,
): Promise<void> {
  const worker = new Worker(new URL('./index-builder.worker.js', import.meta.url), {
    workerData: order,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  const send = (page: Page): void => worker.postMessage(page);
  const ended = once(worker, 'exit');
  let taken: Promise<unknown> = Promise.resolve();
  let wake = (): void => undefined;
  worker.on('message', (done: number) => (onProgress(done), wake()));
  // A failure wakes the loop below, and is thrown at the end.
  let failed = false;
  ended.catch(() => ((failed = true), wake()));
  try {
    for await (const page of pages) {
      await taken;
      if (failed) break;
      taken = new Promise<void>((resolve) => (wake = resolve));
      send(page);
    }
    send([]);
  } catch (error) {
    send(null);
    await ended.catch(() => undefined);
    throw error;
  }
  await ended;
}
