import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MessagePort } from 'node:worker_threads';
import type { EmbeddedDatabase } from '../database/embedded/embedded-database.js';
import { JsonReply } from '../http/json-reply.js';
import { logger } from '../logger.js';
import { OUTAGE_REFUSALS } from '../outage.js';
import { Thread } from '../thread.js';
import { type Outcome, pack, type PackedStream, unpack, valueOf } from './crossing.js';
import { sendCallsThrough } from './in-background.js';

export interface BackgroundSettings {
  dataDirectory: string;
  publicUrl: string;
  runsJobs: boolean;
}

/** A method's result, or a route's reply, already checked and written. */
export type Answer = { result: unknown } | { json: Uint8Array };

/** What the thread's module answers. */
export type BackgroundOperations = {
  /** Never resolves: it rejects when the thread ends. */
  live(): Promise<never>;
  start(settings: BackgroundSettings): Promise<Outcome>;
  call(method: string, values: unknown[]): Promise<Outcome>;
  read(stream: string): Promise<Outcome>;
  release(stream: string): void;
  stopJobs(graceMilliseconds: number): Promise<Outcome>;
  close(): Promise<Outcome>;
};

const PAUSE_BEFORE_RESTART_MS = 1000;
/** V8's own choice can be eight times as much, for little gain in speed. */
const YOUNG_GENERATION_MB = 24;

/** The thread that runs a server's jobs and its `@InBackground` methods. If it dies, its calls fail and another starts. */
export class BackgroundThread {
  private readonly thread: Thread<BackgroundOperations>;
  /** Settles when the latest start does. */
  private started: Promise<void> | null = null;
  private ended: Promise<unknown>;
  private isUp = false;
  private isStopping = false;
  private embedded: EmbeddedDatabase | null = null;

  /** Begins to load `module`. */
  constructor(module: URL) {
    this.thread = new Thread(
      module,
      { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
      { concurrent: true, onMessage: (port) => this.embedded?.serve?.(port as MessagePort) },
    );
    this.ended = this.load();
  }

  /** The thread's connections to this database come through the request thread, which owns its engine. */
  connectTo(embedded: EmbeddedDatabase | null): void {
    this.embedded = embedded;
  }

  /** From now on, marked methods run in the thread. */
  async start(settings: BackgroundSettings): Promise<void> {
    this.started = this.open(settings);
    sendCallsThrough((method, values) => this.call(method, values));
    await this.started;
    void this.keepAlive(settings);
  }

  /** Lets the jobs under way finish, for a time. Calls are still answered. */
  async stopJobs(graceMilliseconds: number): Promise<void> {
    this.isStopping = true;
    await this.lastly(() => this.thread.call('stopJobs', graceMilliseconds));
  }

  async close(): Promise<void> {
    this.isStopping = true;
    await this.lastly(() => this.thread.call('close'));
    this.isUp = false;
    sendCallsThrough(null);
    await this.thread.stop();
  }

  /** The server stops all the same if the thread is gone, or fails at this. */
  private async lastly(step: () => Promise<Outcome>): Promise<void> {
    await this.started?.catch(() => undefined);
    try {
      if (this.isUp) valueOf(await step());
    } catch (err) {
      logger.warn({ err }, 'the background thread did not stop cleanly');
    }
  }

  /** Resolves with the cause of the thread's end. */
  private load(): Promise<unknown> {
    return this.thread.call('live').catch((cause: unknown) => {
      this.isUp = false;
      return cause;
    });
  }

  private async open(settings: BackgroundSettings): Promise<void> {
    valueOf(await this.thread.call('start', settings));
    this.isUp = true;
  }

  private async keepAlive(settings: BackgroundSettings): Promise<void> {
    while (!this.isStopping) {
      if (this.isUp) {
        const err = await this.ended;
        if (this.isStopping) return;
        logger.error({ err }, 'the background thread died, and will start again');
      }
      this.started = this.reopen(settings);
      await this.started.catch(() => undefined);
    }
  }

  private async reopen(settings: BackgroundSettings): Promise<void> {
    await this.thread.stop();
    await sleep(PAUSE_BEFORE_RESTART_MS);
    this.ended = this.load();
    try {
      await this.open(settings);
    } catch (err) {
      // It has started before, with the same settings: only the database can have changed.
      logger.warn({ err }, 'the background thread cannot start');
      throw OUTAGE_REFUSALS['database-unavailable'];
    }
  }

  private async call(method: string, values: unknown[]): Promise<unknown> {
    const packed = values.map((value) => pack(value));
    await this.started;
    const answer = valueOf(await this.ask('call', method, packed)) as Answer;
    if ('json' in answer) return new JsonReply(answer.json);
    return unpack(answer.result, (stream) => this.borrow(stream));
  }

  private async ask<Name extends 'call' | 'read' | 'release'>(
    name: Name,
    ...values: Parameters<BackgroundOperations[Name]>
  ): Promise<Outcome> {
    // A call would otherwise start a thread that has no application, and that nothing stops.
    if (!this.isUp) throw new Error('The background thread has stopped.');
    return (await this.thread.call(name, ...values)) as Outcome;
  }

  private borrow({ id, objectMode }: PackedStream): Readable {
    const stream: Readable = new Readable({
      objectMode,
      read: (): void =>
        void this.ask('read', id)
          .then((outcome) => stream.push(unpack(valueOf(outcome))))
          .catch((error: Error) => stream.destroy(error)),
      destroy: (error, done): void => {
        // A thread that has died holds nothing.
        this.ask('release', id).catch(() => undefined);
        done(error);
      },
    });
    return stream;
  }
}
