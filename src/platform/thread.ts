import { parentPort, type ResourceLimits, Worker } from 'node:worker_threads';

type Operation = (...values: never[]) => unknown;
type Reply = { result: unknown } | { error: string };

/** A thread that runs the operations of a module. It starts on first use, and answers in order. */
export class Thread<Operations extends Record<string, Operation>> {
  private worker: Worker | null = null;
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor(
    private readonly module: URL,
    private readonly resourceLimits: ResourceLimits = {},
  ) {}

  get started(): boolean {
    return this.worker !== null;
  }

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

  async stop(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    let error = 'The thread stopped.';
    return new Worker(this.module, { execArgv: [], resourceLimits: this.resourceLimits })
      .on('message', (reply: Reply) => this.waiting.shift()?.(reply))
      .on('error', (cause) => (error = String(cause)))
      .on('exit', () => {
        this.worker = null;
        for (const resolve of this.waiting.splice(0)) resolve({ error });
      });
  }
}

/** The module's side of a `Thread`. */
export function answerCalls(operations: Record<string, Operation>): void {
  parentPort?.on('message', ([name, values]: [string, never[]]) => {
    let reply: Reply;
    try {
      reply = { result: operations[name]?.(...values) };
    } catch (error) {
      reply = { error: String(error) };
    }
    parentPort?.postMessage(reply);
  });
}
