// Long work with a model goes in turns: a job takes one, and after a stop or a kill the next job takes another.
import type { Usage } from '../models/budget.js';
import type { SetCaps } from '../models/wording.js';

interface Turn {
  run(): Promise<void>;
  /** Ends the calls in flight. The work stays as it is, for the next turn. */
  interrupt(): void;
}

/** The turns under way in this process. */
export class Turns {
  private readonly underWay = new Set<Turn>();
  private isClosing = false;

  async take(turn: Turn): Promise<void> {
    this.underWay.add(turn);
    await turn.run().finally(() => this.underWay.delete(turn));
    // The job must not pass for done.
    if (this.isClosing) throw new Error('the server is stopping');
  }

  close(): void {
    this.isClosing = true;
    for (const turn of this.underWay) turn.interrupt();
  }
}

const left = (cap: number | null, used: number): number | undefined =>
  cap === null ? undefined : Math.max(0, cap - used);

/** What earlier turns spent counts against the caps. */
export function capsLeft(
  caps: SetCaps,
  spent: Pick<Usage, 'calls' | 'inputTokens' | 'outputTokens'>,
): { maxCalls?: number; maxTokens?: number } {
  return {
    maxCalls: left(caps.maxCalls, spent.calls),
    maxTokens: left(caps.maxTokens, spent.inputTokens + spent.outputTokens),
  };
}
