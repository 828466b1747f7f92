import type { ResourceLimits } from 'node:worker_threads';
import { Piscina } from 'piscina';

type Operation = (...values: never[]) => unknown;

/** One thread that runs the operations of a module, in order. It starts on first use, and keeps its state. */
export class Thread<Operations extends Record<string, Operation>> {
  private pool: Piscina | null = null;

  constructor(
    private readonly module: URL,
    private readonly resourceLimits: ResourceLimits = {},
  ) {}

  get started(): boolean {
    return this.pool !== null;
  }

  call<Name extends keyof Operations>(
    name: Name,
    ...values: Parameters<Operations[Name]>
  ): Promise<ReturnType<Operations[Name]>> {
    const { module, resourceLimits } = this;
    this.pool ??= new Piscina({ filename: module.href, minThreads: 1, maxThreads: 1, execArgv: [], resourceLimits });
    return this.pool.run([name, values]) as Promise<ReturnType<Operations[Name]>>;
  }

  async stop(): Promise<void> {
    await this.pool?.destroy();
    this.pool = null;
  }
}

/** The module's side of a `Thread`: export the result as its default. */
export function answerCalls(operations: Record<string, Operation>): (call: [string, never[]]) => unknown {
  return ([name, values]) => operations[name]?.(...values);
}
