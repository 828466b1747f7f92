import { Thread } from '../../platform/thread.js';
import type { Operations } from './searcher.worker.js';

/** The thread that reads the indexes. */
export class Searcher extends Thread<Operations> {
  constructor() {
    super(new URL('./searcher.worker.js', import.meta.url), { maxYoungGenerationSizeMb: 8 });
  }

  async release(path: string): Promise<void> {
    if (this.started) await this.call('close', path);
  }
}
