import type { Localized } from '../evaluation/language.js';
import type { Estimate, ModelClient } from '../models/client.js';
import { ModelError } from '../models/model-error.js';
import type { ChatRequest } from '../models/requests.js';
import { DEFAULT_REPLY_TOKENS } from './limits.js';
import { type Briefing, type ItemPrompt, messagesOf } from './prompt.js';
import { type Grade, parseReply } from './reply.js';

/** What came of the items that were put to a model. */
export interface Tally {
  labelled: number;
  /** The reply named no category of the scale, or several, or the model declined. */
  unusable: number;
  cut: number;
  /** The call got no reply. */
  failed: number;
}

export const noTally = (): Tally => ({ labelled: 0, unusable: 0, cut: 0, failed: 0 });
export const doneIn = ({ labelled, unusable, cut, failed }: Tally): number => labelled + unusable + cut + failed;

export function requestOf(briefing: Briefing, prompt: ItemPrompt, maxTokens = DEFAULT_REPLY_TOKENS): ChatRequest {
  return { messages: messagesOf(briefing, prompt), maxTokens, temperature: 0 };
}

export interface Prompted {
  prompt: ItemPrompt;
}

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

/** One model under one prompt: an item in, a label and a reason out. */
export class Grader {
  readonly tally = noTally();
  /** Why the last call that failed did. */
  lastFailure: Localized | null = null;

  constructor(
    readonly client: ModelClient,
    readonly briefing: Briefing,
    private readonly replyTokens = DEFAULT_REPLY_TOKENS,
  ) {}

  estimate(items: Many<Prompted>): Promise<Estimate> {
    return this.client.estimate(this.requestsOf(items));
  }

  /** `take` gets every item that was put to the model, with null if it got no label. A fatal `ModelError` is thrown. */
  async gradeEach<Item extends Prompted>(
    items: Many<Item>,
    take: (item: Item, grade: Grade | null) => Promise<void> | void,
  ): Promise<void> {
    await this.client.each(items, async (item) => take(item, await this.grade(item.prompt)));
  }

  private async *requestsOf(items: Many<Prompted>): AsyncGenerator<ChatRequest> {
    for await (const { prompt } of items) yield requestOf(this.briefing, prompt, this.replyTokens);
  }

  private async grade(prompt: ItemPrompt): Promise<Grade | null> {
    try {
      const { text, cut, refused } = await this.client.chat(requestOf(this.briefing, prompt, this.replyTokens));
      // A reply that was cut might have gone on to take its label back.
      const grade = cut || refused ? null : parseReply(text, prompt.scales);
      this.tally[grade ? 'labelled' : cut ? 'cut' : 'unusable'] += 1;
      return grade;
    } catch (error) {
      if (!(error instanceof ModelError) || error.isFatal) throw error;
      this.tally.failed += 1;
      this.lastFailure = error.text;
      return null;
    }
  }
}
