import { capReached } from './model-error.js';

export interface Caps {
  /** Requests sent, retries included. */
  maxCalls?: number;
  /** Input and output together. */
  maxTokens?: number;
}

export interface Usage {
  /** Requests sent, retries included. */
  calls: number;
  /** Replies that the cache had. They cost nothing. */
  cached: number;
  inputTokens: number;
  outputTokens: number;
  /** Some tokens were not counted by the endpoint, but guessed. */
  guessed: boolean;
}

export interface Cost {
  input: number;
  output: number;
  guessed?: boolean;
}

/** Each call sets aside the most that it could cost, so that calls in flight cannot pass a cap together. */
export class Budget {
  readonly usage: Usage = { calls: 0, cached: 0, inputTokens: 0, outputTokens: 0, guessed: false };
  private readonly reserved = { calls: 0, tokens: 0 };
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly caps: Caps) {}

  /** Gives the function that settles the call: with its cost, or with null if it was never sent. */
  async reserve(tokens: number): Promise<(cost: Cost | null) => void> {
    const { maxCalls = Infinity, maxTokens = Infinity } = this.caps;
    const { usage, reserved } = this;
    for (;;) {
      const tokensLeft = maxTokens - usage.inputTokens - usage.outputTokens;
      if (usage.calls + reserved.calls >= maxCalls) throw capReached('calls', maxCalls);
      if (tokens > tokensLeft) throw capReached('tokens', maxTokens);
      if (tokens <= tokensLeft - reserved.tokens) break;
      // Calls in flight usually cost far less than they set aside.
      await new Promise<void>((wake) => this.waiting.push(wake));
    }
    reserved.calls += 1;
    reserved.tokens += tokens;
    return (cost) => this.settle(tokens, cost);
  }

  private settle(tokens: number, cost: Cost | null): void {
    this.reserved.calls -= 1;
    this.reserved.tokens -= tokens;
    if (cost) {
      this.usage.calls += 1;
      this.usage.inputTokens += cost.input;
      this.usage.outputTokens += cost.output;
      this.usage.guessed ||= cost.guessed ?? false;
    }
    for (const wake of this.waiting.splice(0)) wake();
  }
}
