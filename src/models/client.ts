import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Budget, type Caps, type Usage } from './budget.js';
import type { ReplyCache } from './cache.js';
import { Caller } from './caller.js';
import { DEFAULT_TIMEOUT_SECONDS, type Endpoint } from './endpoint.js';
import { Gate } from './gate.js';
import { ModelError, stopped } from './model-error.js';
import { readReply, readVectors, type Reply } from './replies.js';
import { type Call, callOf, type ChatRequest, type CompletionRequest, type ModelRequest } from './requests.js';
import { guessTokens } from './tokens.js';

export interface ClientOptions extends Caps {
  endpoint: Endpoint;
  model: string;
  gate?: Gate;
  /** With one, work that is started again repeats no call. */
  cache?: ReplyCache;
  /** Ends the calls in flight, and those that wait. */
  signal?: AbortSignal;
  timeoutSeconds?: number;
  retries?: number;
  /** Before the first retry. Each of the next pauses is twice as long. */
  firstPauseMs?: number;
}

export interface Estimate {
  calls: number;
  /** Requests whose replies the cache has. They are not among `calls`. */
  cached: number;
  inputTokens: number;
  mostOutputTokens: number;
}

/** The items that got no reply. */
export interface Skipped {
  count: number;
  last: ModelError | null;
}

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

const DEFAULT_RETRIES = 4;

/** Calls one model at one OpenAI-compatible endpoint, for one piece of work. A call without a reply throws a `ModelError`. */
export class ModelClient {
  readonly model: string;
  /** The endpoint's name. */
  readonly endpoint: string;
  /** They hold the key, and printing an object shows all but such fields. */
  readonly #options: ClientOptions;
  private readonly url: string;
  private readonly cache: ReplyCache | undefined;
  private readonly gate: Gate;
  private readonly signal: AbortSignal;
  private readonly caller: Caller;
  private readonly inFlight = new Map<string, Promise<unknown>>();

  constructor(
    options: ClientOptions,
    private readonly budget = new Budget({ maxCalls: options.maxCalls, maxTokens: options.maxTokens }),
  ) {
    const { endpoint, model } = options;
    const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, retries = DEFAULT_RETRIES, firstPauseMs = 1000 } = options;
    this.#options = options;
    this.model = model;
    this.endpoint = endpoint.name;
    this.url = endpoint.url;
    this.cache = options.cache;
    this.gate = options.gate ?? new Gate();
    this.signal = options.signal ?? new AbortController().signal;
    // Each call that waits listens to it.
    setMaxListeners(0, this.signal);
    const { gate, signal } = this;
    this.caller = new Caller({ endpoint, model, gate, budget, signal, timeoutSeconds, retries, firstPauseMs });
  }

  /** Another model, for the same piece of work. The two share their caps and their usage. */
  withModel(model: string, endpoint = this.#options.endpoint): ModelClient {
    return new ModelClient({ ...this.#options, gate: this.gate, endpoint, model }, this.budget);
  }

  /** It never sends: a request that the cache lacks throws. */
  cacheOnly(): ModelClient {
    return new ModelClient({ ...this.#options, maxCalls: 0 });
  }

  get usage(): Usage {
    return { ...this.budget.usage };
  }

  /** Work that is started again will repeat no call. */
  get resumes(): boolean {
    return this.cache !== undefined;
  }

  /** The model takes no temperature but its own, so the one asked for was left out. */
  get ignoresTemperature(): boolean {
    return this.caller.unsupported.has('temperature');
  }

  chat(request: ChatRequest): Promise<Reply> {
    return this.ask(request, readReply);
  }

  complete(request: CompletionRequest): Promise<Reply> {
    return this.ask(request, readReply);
  }

  /** One call, and one vector for each text, in their order. */
  async embed(texts: readonly string[]): Promise<number[][]> {
    return texts.length === 0 ? [] : this.ask({ texts }, (body) => readVectors(body, texts.length));
  }

  /** Calls nothing. */
  async estimate(requests: Many<ModelRequest>): Promise<Estimate> {
    const estimate = { calls: 0, cached: 0, inputTokens: 0, mostOutputTokens: 0 };
    for await (const request of requests) {
      if (this.cache && (await this.cache.get(this.digestOf(callOf(request)))) !== undefined) {
        estimate.cached += 1;
        continue;
      }
      const { input, mostOutput } = guessTokens(request);
      estimate.calls += 1;
      estimate.inputTokens += input;
      estimate.mostOutputTokens += mostOutput;
    }
    return estimate;
  }

  /**
   * Works on as many items at a time as the endpoint takes calls, and reads no further ahead. An item whose own call
   * fails is skipped. Any other error is thrown once the items under way have ended, so their replies are not lost.
   */
  async each<Item>(items: Many<Item>, work: (item: Item) => Promise<void>): Promise<Skipped> {
    const source = (async function* (): AsyncGenerator<Item> {
      yield* items;
    })();
    const skipped: Skipped = { count: 0, last: null };
    const workThrough = async (): Promise<void> => {
      // Leaving this loop closes the source for the other workers too.
      for await (const item of source) {
        if (this.signal.aborted) throw stopped();
        await work(item).catch((error: unknown) => {
          if (!(error instanceof ModelError) || error.isFatal) throw error;
          skipped.count += 1;
          skipped.last = error;
        });
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: this.gate.concurrency }, workThrough));
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    return skipped;
  }

  private digestOf(call: Call): string {
    return createHash('sha256')
      .update(JSON.stringify([this.url, this.model, call]))
      .digest('hex');
  }

  private async ask<Result>(request: ModelRequest, read: (body: unknown) => Result | null): Promise<Result> {
    const call = callOf(request);
    const isReply = (body: unknown): boolean => read(body) !== null;
    const send = (): Promise<unknown> => this.caller.call(call, guessTokens(request), isReply);
    const body = this.cache ? await this.once(this.cache, this.digestOf(call), isReply, send) : await send();
    return read(body) as Result;
  }

  /** Twin requests share one call, so that they get the reply that a resumed run would give them. */
  private async once(
    cache: ReplyCache,
    digest: string,
    isReply: (body: unknown) => boolean,
    send: () => Promise<unknown>,
  ): Promise<unknown> {
    const twin = this.inFlight.get(digest);
    if (twin) {
      const body = await twin;
      this.budget.usage.cached += 1;
      return body;
    }
    const recallOrSend = async (): Promise<unknown> => {
      const kept = await cache.get(digest);
      if (isReply(kept)) {
        this.budget.usage.cached += 1;
        return kept;
      }
      const body = await send();
      await cache.set(digest, body);
      return body;
    };
    const own = recallOrSend().finally(() => this.inFlight.delete(digest));
    this.inFlight.set(digest, own);
    return own;
  }
}
