const MOST_AT_ONCE = 100;
const LONGEST_WAIT_MILLISECONDS = 3000;

/** Gathers labels as they come, to save them a few at a time. Those that a kill loses are still in the cache of replies. */
export class Batch<Label> {
  private readonly waiting: Label[] = [];
  private savedAt = Date.now();

  constructor(private readonly save: (labels: Label[]) => Promise<unknown>) {}

  async add(label: Label): Promise<void> {
    this.waiting.push(label);
    if (this.waiting.length >= MOST_AT_ONCE || Date.now() - this.savedAt > LONGEST_WAIT_MILLISECONDS)
      await this.flush();
  }

  async flush(): Promise<void> {
    this.savedAt = Date.now();
    if (this.waiting.length > 0) await this.save(this.waiting.splice(0));
  }
}
