import type { Schemas } from '../../base/api/schemas';
import type { Note } from '../logic/question-view';
import { randomId } from '../../base/shared/random-id';
import { Observable } from './observable';

/** It also has the fields of its form's value. They are all null in one that takes a label back. */
export interface QueuedLabel extends Note {
  id: string;
  question: string;
  item: string;
  milliseconds?: number;
  sequence: number;
}

type Receipt = Schemas['SavedLabels']['saved'][number];

/** A label that the browser still has to look after. */
export type Entry =
  | { label: QueuedLabel; fate: 'waiting' }
  | { label: QueuedLabel; fate: 'uncounted'; reason: Receipt['reason'] }
  | { label: QueuedLabel; fate: 'refused'; cause: string };

export interface QueueState {
  /** In the order in which they were given, those on their way included. */
  waiting: readonly QueuedLabel[];
  /** Why the last attempt failed, until one succeeds. */
  error: unknown;
  /** Labels that the server will not take. They are kept apart so as not to hold up the others. */
  refused: readonly { label: QueuedLabel; cause: string }[];
  /** Labels that were stored but do not count. */
  uncounted: readonly { label: QueuedLabel; reason: Receipt['reason'] }[];
  /** How many labels the server has acknowledged. */
  saved: number;
  /** The browser's storage did not take a label, which closing the tab would then lose. */
  fragile: boolean;
}

export interface Transport {
  send(labels: readonly QueuedLabel[]): Promise<Receipt[]>;
  /** The cause, if sending the same labels again would fail in the same way. */
  refusalIn(error: unknown): string | null;
}

export interface LabelStorage {
  read(): Entry[];
  /** Returns whether the entry is now stored. */
  write(entry: Entry): boolean;
  remove(id: string): void;
  /** Tells of what other tabs write and remove. */
  watch(onChange: (id: string, entry: Entry | null) => void): void;
}

const BATCH_SIZE = 100;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
/** The time that another tab has to send its own labels. */
const TAKE_OVER_MS = 3000;

/**
 * Stores each label at once, then sends them in order, one request at a time, until each is acknowledged. A label keeps
 * its id, so it does no harm to send it again, from this tab or from another.
 */
export class LabelQueue extends Observable<QueueState> {
  private readonly entries = new Map<string, Entry>();
  private readonly onlyInMemory = new Set<string>();
  private lastSequence = 0;
  private sending = false;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly storage: LabelStorage,
  ) {
    super({ waiting: [], error: null, refused: [], uncounted: [], saved: 0, fragile: false });
    for (const entry of storage.read()) this.hold(entry);
    this.publish();
    storage.watch((id, entry) => this.follow(id, entry));
  }

  get unsaved(): number {
    return this.state.waiting.length + this.state.refused.length;
  }

  /**
   * Returns the label's sequence. `after` is that of the item's stored label, which may come from a computer whose
   * clock is ahead.
   */
  add(label: Omit<QueuedLabel, 'id' | 'sequence'>, after: number): number {
    const sequence = Math.max(Date.now(), this.lastSequence + 1, after + 1);
    this.put({ label: { ...label, id: randomId(), sequence }, fate: 'waiting' });
    for (const refusal of this.state.refused) if (refusal.label.item === label.item) this.drop(refusal.label.id);
    this.publish();
    // The labels of one key press leave in one request.
    queueMicrotask(() => void this.flush());
    return sequence;
  }

  /** Sends everything now, refused labels included. */
  retry(): void {
    for (const { label } of this.state.refused) this.put({ label, fate: 'waiting' });
    this.publish();
    void this.flush();
  }

  dismiss(fate: 'refused' | 'uncounted'): void {
    for (const [id, entry] of this.entries) if (entry.fate === fate) this.drop(id);
    this.publish();
  }

  async flush(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      while (this.state.waiting.length > 0) await this.deliver(this.state.waiting.slice(0, BATCH_SIZE));
    } catch (error) {
      this.publish({ error });
      this.flushIn(Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS));
    } finally {
      this.sending = false;
    }
  }

  /** Asks what became of the labels that arrived after the end of the judging, which may have been resumed. */
  async recheck(): Promise<void> {
    const late = this.state.uncounted.filter(({ reason }) => reason === 'judging-ended').map(({ label }) => label);
    for (let start = 0; start < late.length; start += BATCH_SIZE) {
      // They are stored already, so a failure only leaves their notice as it is.
      const receipts = await this.transport.send(late.slice(start, start + BATCH_SIZE)).catch(() => []);
      for (const receipt of receipts) this.settle(receipt);
      this.publish();
    }
  }

  private settle({ id, counted, reason }: Receipt): void {
    const label = this.entries.get(id)?.label;
    if (counted) this.drop(id);
    else if (label) this.put({ label, fate: 'uncounted', reason });
  }

  private flushIn(milliseconds: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.flush();
    }, milliseconds);
  }

  private async deliver(batch: readonly QueuedLabel[]): Promise<void> {
    try {
      const receipts = await this.transport.send(batch);
      const acknowledged = new Set(receipts.map(({ id }) => id));
      if (batch.some(({ id }) => !acknowledged.has(id))) throw new Error('The server did not acknowledge every label.');
      for (const receipt of receipts) this.settle(receipt);
      this.failures = 0;
      this.publish({ error: null, saved: this.state.saved + batch.length });
    } catch (error) {
      const cause = this.transport.refusalIn(error);
      if (cause === null) throw error;
      // The server refuses a batch whole, so the label at fault is found by sending each alone.
      for (const label of batch) {
        if (batch.length > 1) await this.deliver([label]);
        else this.put({ label, fate: 'refused', cause });
      }
      this.publish({ error: null });
    }
  }

  private follow(id: string, entry: Entry | null): void {
    const wasWaiting = this.entries.get(id)?.fate === 'waiting';
    if (entry) this.hold(entry);
    else this.entries.delete(id);
    this.publish({ saved: this.state.saved + Number(wasWaiting && !entry) });
    if (entry?.fate === 'waiting') this.flushIn(TAKE_OVER_MS);
  }

  private hold(entry: Entry): void {
    this.entries.set(entry.label.id, entry);
    this.lastSequence = Math.max(this.lastSequence, entry.label.sequence);
  }

  private put(entry: Entry): void {
    this.hold(entry);
    if (this.storage.write(entry) || entry.fate === 'uncounted') this.onlyInMemory.delete(entry.label.id);
    else this.onlyInMemory.add(entry.label.id);
  }

  private drop(id: string): void {
    this.entries.delete(id);
    this.onlyInMemory.delete(id);
    this.storage.remove(id);
  }

  private publish(change: Partial<QueueState> = {}): void {
    const { error, saved } = { ...this.state, ...change };
    const entries = [...this.entries.values()].sort((a, b) => a.label.sequence - b.label.sequence);
    const waiting = entries.filter(({ fate }) => fate === 'waiting').map(({ label }) => label);
    this.replace({
      waiting,
      error: waiting.length > 0 ? error : null,
      refused: entries.filter((entry) => entry.fate === 'refused'),
      uncounted: entries.filter((entry) => entry.fate === 'uncounted'),
      saved,
      fragile: this.onlyInMemory.size > 0,
    });
  }
}
