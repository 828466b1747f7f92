import { setTimeout as sleep } from 'node:timers/promises';
import type { Budget, Cost } from './budget.js';
import type { Endpoint } from './endpoint.js';
import type { Gate } from './gate.js';
import { endpointFault, ModelError, stopped, tooManyFailures } from './model-error.js';
import { readReply, readTokens } from './replies.js';
import type { Call } from './requests.js';
import { type TokenGuess, tokensInBytes } from './tokens.js';
import type { Failure, Outcome, Transport } from './transport.js';

export interface CallerOptions {
  endpoint: Endpoint;
  model: string;
  gate: Gate;
  budget: Budget;
  signal: AbortSignal;
  timeoutSeconds: number;
  retries: number;
  firstPauseMs: number;
}

const LONGEST_PAUSE_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 10 * 60_000;
const MOST_FAILURES_IN_A_ROW = 5;
/** A refused request costs nothing, and the answers to one question may all be too long for the model. */
const MOST_REJECTIONS_IN_A_ROW = 100;
/** Reasoning models take the first under another name, and only their own value of the second. */
const ADAPTABLE = ['max_tokens', 'temperature'];

function costOf(outcome: Outcome, guess: TokenGuess): Cost {
  const atWorst = { input: guess.input, output: guess.mostOutput, guessed: true };
  if ('fault' in outcome) return outcome.mayHaveCost ? atWorst : { input: 0, output: 0 };
  const counted = readTokens(outcome.body);
  if (counted) return counted;
  const texts = readReply(outcome.body)?.choices.map(({ text }) => text);
  if (!texts) return atWorst;
  return { ...atWorst, output: Math.min(tokensInBytes(Buffer.byteLength(texts.join(''))), guess.mostOutput) };
}

/** Gets one reply from the endpoint, within the caps and the pace, trying again where that can help. */
export class Caller {
  /** The fields that the model turned down, and that are no longer sent as they were. */
  readonly unsupported = new Set<string>();
  readonly #options: CallerOptions;
  #transport: Promise<Transport> | undefined;
  private readonly inARow = { failures: 0, rejections: 0 };

  constructor(options: CallerOptions) {
    this.#options = options;
  }

  /** The reply's body, which `isReply` has accepted. */
  async call(call: Call, guess: TokenGuess, isReply: (body: unknown) => boolean): Promise<unknown> {
    const { signal, retries, firstPauseMs } = this.#options;
    try {
      for (let retried = 0; ;) {
        const { outcome, sent } = await this.tryOnce(call, guess);
        if ('body' in outcome && isReply(outcome.body)) {
          Object.assign(this.inARow, { failures: 0, rejections: 0 });
          return outcome.body;
        }
        const failure: Failure = 'fault' in outcome ? outcome : { fault: 'malformed', mayRetry: true };
        const { unsupported = '', retryAfterMs } = failure;
        if (ADAPTABLE.includes(unsupported) && sent[unsupported] !== undefined) {
          this.unsupported.add(unsupported);
          continue;
        }
        if (!failure.mayRetry || retried === retries) throw this.errorOf(failure);
        const pause = Math.min(firstPauseMs * 2 ** retried, LONGEST_PAUSE_MS) * (1 - Math.random() / 4);
        if (!retryAfterMs) await sleep(pause, undefined, { signal });
        retried += 1;
      }
    } catch (error) {
      throw signal.aborted ? stopped() : error;
    }
  }

  private bodyOf({ body }: Call): Call['body'] {
    const { max_tokens: most, temperature, ...rest } = body;
    return {
      model: this.#options.model,
      ...rest,
      [this.unsupported.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: most,
      temperature: this.unsupported.has('temperature') ? undefined : temperature,
    };
  }

  private async tryOnce(call: Call, guess: TokenGuess): Promise<{ outcome: Outcome; sent: Call['body'] }> {
    const { endpoint, gate, budget, signal, timeoutSeconds } = this.#options;
    this.#transport ??= import('./transport.js').then(({ Transport }) => new Transport(endpoint));
    const transport = await this.#transport;
    const settle = await budget.reserve(guess.mostInput + guess.mostOutput);
    let cost: Cost | null = null;
    try {
      return await gate.pass(async () => {
        const sent = this.bodyOf(call);
        // It stands if the work is stopped meanwhile.
        cost = { input: guess.input, output: guess.mostOutput, guessed: true };
        const outcome = await transport.send(call.path, sent, timeoutSeconds * 1000, signal);
        cost = costOf(outcome, guess);
        return { outcome: 'fault' in outcome ? await this.waitAsAsked(outcome) : outcome, sent };
      }, signal);
    } finally {
      settle(cost);
    }
  }

  private async waitAsAsked(failure: Failure): Promise<Failure> {
    const { retryAfterMs } = failure;
    if (!retryAfterMs) return failure;
    if (retryAfterMs > LONGEST_RETRY_AFTER_MS) {
      return { fault: 'rate-limited', detail: `Retry-After: ${Math.ceil(retryAfterMs / 60_000)} min`, mayRetry: false };
    }
    await this.#options.gate.hold(retryAfterMs, this.#options.signal);
    return failure;
  }

  private errorOf({ fault, detail }: Failure): ModelError {
    const error = endpointFault(fault, this.#options.endpoint.name, detail);
    if (error.isFatal) return error;
    const count = fault === 'rejected' ? ++this.inARow.rejections : ++this.inARow.failures;
    const most = fault === 'rejected' ? MOST_REJECTIONS_IN_A_ROW : MOST_FAILURES_IN_A_ROW;
    return count >= most ? tooManyFailures(count, error) : error;
  }
}
