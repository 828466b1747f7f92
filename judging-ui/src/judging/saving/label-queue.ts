import type { Choice } from '../logic/sheet';

export interface QueuedLabel {
  id: string;
  question: string;
  item: string;
  /** Null takes the label back. */
  label: Choice['label'] | null;
  class: string | null;
  comment?: string | null;
  referred?: boolean;
  milliseconds?: number;
  sequence: number;
}

export interface QueueState {
  /** In the order in which they were given, those on their way included. */
  waiting: readonly QueuedLabel[];
  /** Why the last attempt failed, until one succeeds. */
  error: unknown;
  /** Labels that the server will not take. They are kept apart so as not to hold up the others. */
  refused: readonly { label: QueuedLabel; error: unknown }[];
  /** Labels that were stored but do not count: their items had gone to another judge. */
  uncounted: readonly QueuedLabel[];
  /** How many labels the server has acknowledged. */
  saved: number;
}

export interface Transport {
  send(labels: readonly QueuedLabel[]): Promise<{ id: string; counted: boolean }[]>;
  /** Whether sending the same labels again would fail in the same way. */
  isFinal(error: unknown): boolean;
}

const BATCH_SIZE = 50;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/** A version 4 UUID. `crypto.randomUUID` is absent from pages served over plain HTTP. */
function randomId(): string {
  const digit = (values: number): number => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % values;
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    (place === 'x' ? digit(16) : 8 + digit(4)).toString(16),
  );
}

/** Sends labels in order, one request at a time, until each is acknowledged. A label keeps its id across attempts. */
export class LabelQueue {
  private state: QueueState = { waiting: [], error: null, refused: [], uncounted: [], saved: 0 };
  private readonly listeners = new Set<() => void>();
  private lastSequence = 0;
  private sending = false;
  private failures = 0;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transport: Transport) {}

  readonly snapshot = (): QueueState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  get unsaved(): number {
    return this.state.waiting.length + this.state.refused.length;
  }

  /** `after` is the sequence of the item's stored label, which may come from a computer whose clock is ahead. */
  add(label: Omit<QueuedLabel, 'id' | 'sequence'>, after: number): void {
    this.lastSequence = Math.max(Date.now(), this.lastSequence + 1, after + 1);
    this.update({
      waiting: [...this.state.waiting, { ...label, id: randomId(), sequence: this.lastSequence }],
      refused: this.state.refused.filter((refusal) => refusal.label.item !== label.item),
    });
    void this.flush();
  }

  /** Sends everything now, refused labels included. */
  retry(): void {
    const { waiting, refused } = this.state;
    const all = [...refused.map(({ label }) => label), ...waiting].sort((a, b) => a.sequence - b.sequence);
    this.update({ waiting: all, refused: [] });
    void this.flush();
  }

  dismiss(list: 'refused' | 'uncounted'): void {
    this.update({ [list]: [] });
  }

  private update(change: Partial<QueueState>): void {
    this.state = { ...this.state, ...change };
    this.listeners.forEach((listener) => listener());
  }

  private async flush(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retryTimer);
    try {
      while (this.state.waiting.length > 0) await this.deliver(this.state.waiting.slice(0, BATCH_SIZE));
    } catch (error) {
      this.update({ error });
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
      this.retryTimer = setTimeout(() => void this.flush(), delay);
    } finally {
      this.sending = false;
    }
  }

  private async deliver(batch: readonly QueuedLabel[]): Promise<void> {
    const others = (): QueuedLabel[] => this.state.waiting.filter((label) => !batch.includes(label));
    try {
      const receipts = await this.transport.send(batch);
      const uncounted = batch.filter((label) => receipts.some(({ id, counted }) => id === label.id && !counted));
      this.failures = 0;
      this.update({
        waiting: others(),
        error: null,
        uncounted: [...this.state.uncounted, ...uncounted],
        saved: this.state.saved + batch.length,
      });
    } catch (error) {
      if (!this.transport.isFinal(error)) throw error;
      // The server refuses a batch whole, so the label at fault is found by sending each alone.
      if (batch.length > 1) for (const label of batch) await this.deliver([label]);
      else {
        const refused = [...this.state.refused, ...batch.map((label) => ({ label, error }))];
        this.update({ waiting: others(), error: null, refused });
      }
    }
  }
}
