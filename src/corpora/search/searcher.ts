import { Worker } from 'node:worker_threads';
import type { Operations, Reply } from './searcher.worker.js';

/** The thread that reads the indexes. It starts on first use, and answers in order. */
export class Searcher {
  private worker: Worker | null = null;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  async call<Name extends keyof Operations>(
    name: Name,
    ...values: Parameters<Operations[Name]>
  ): Promise<ReturnType<Operations[Name]>> {
    const reply = await new Promise<Reply>((resolve) => {
      (this.worker ??= this.start()).postMessage([name, values]);
      this.waiting.push(resolve);
    });
    if ('error' in reply) throw new Error(reply.error);
    return reply.result as ReturnType<Operations[Name]>;
  }

  async release(path: string): Promise<void> {
    if (this.worker) await this.call('close', path);
  }

  async stop(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    let error = 'The search thread stopped.';
    return new Worker(new URL('./searcher.worker.js', import.meta.url), {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    })
      .on('message', (reply: Reply) => this.waiting.shift()?.(reply))
      .on('error', (cause) => (error = String(cause)))
      .on('exit', () => {
        this.worker = null;
        for (const resolve of this.waiting.splice(0)) resolve({ error });
      });
  }
}
