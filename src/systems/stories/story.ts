import type { Language, Localized } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { Choice } from '../../models/replies.js';
import type { ChatRequest, Message } from '../../models/requests.js';
import { tagged } from '../prompt.js';
import { withoutThoughts } from '../replies.js';
import type { Sampler } from '../sampler.js';
import type { Context } from '../system.js';
import { Cast } from './cast.js';
import { type Prompt, PROMPTS, type Prompts } from './prompts.js';
import type { StorySettings } from './settings.js';

/** Texts by the name of their tag. Empty ones are left out. */
export type Given = Readonly<Record<string, string>>;

/** Up to the next tag. */
const BLOCK = /<([a-z_]{2,20})>[^<]*/g;

const shown = (given: Given): string =>
  Object.entries(given)
    .flatMap(([tag, text]) => (text === '' ? [] : [tagged(tag, text)]))
    .join('\n');

/** The instruction comes after the texts, where small models heed it best. */
export function requestFor(prompt: Prompt, given: Given, maxTokens: number, language: Language): ChatRequest {
  const { instruction, example } = prompt;
  const asked = (texts: Given, task = instruction): Message => ({ role: 'user', content: `${shown(texts)}\n${task}` });
  const worked: Message[] = example
    ? [asked(example.given, example.instruction), { role: 'assistant', content: example.reply }]
    : [];
  const messages: Message[] = [{ role: 'system', content: PROMPTS[language].onlyData }, ...worked, asked(given)];
  return { messages, maxTokens, temperature: 0 };
}

/** One story as it is written. Its trace has every prompt and reply. */
export class Story {
  readonly passages: string[] = [];
  readonly cast = new Cast();
  readonly trace: Step[] = [];
  readonly settings: StorySettings;
  readonly language: Language;
  readonly prompts: Prompts;
  setting = '';
  outline: string[] = [];
  private samples = 0;

  constructor(
    readonly premise: string,
    private readonly context: Context<StorySettings>,
    private readonly sampler: Sampler,
  ) {
    this.settings = context.settings;
    this.language = context.setup.language;
    this.prompts = PROMPTS[this.language];
  }

  get text(): string {
    return this.passages.join('\n\n');
  }

  note(kind: Step['kind'], text: Localized): void {
    this.trace.push({ kind, text: text[this.language] });
  }

  /** At temperature 0. */
  async ask(prompt: Prompt, given: Given, maxTokens: number): Promise<Choice> {
    const reply = await this.context.model.chat(requestFor(prompt, given, maxTokens, this.language));
    this.log(prompt, given, [reply]);
    return cleaned(reply, given);
  }

  /** Each call gives new samples, even of the same prompt. */
  async sample(prompt: Prompt, given: Given, maxTokens: number, count: number): Promise<Choice[]> {
    const request = { ...requestFor(prompt, given, maxTokens, this.language), temperature: this.settings.temperature };
    const replies = await this.sampler(request, count, this.samples);
    this.samples += count;
    this.log(prompt, given, replies);
    return replies.map((reply) => cleaned(reply, given));
  }

  private log({ instruction }: Prompt, given: Given, replies: readonly Choice[]): void {
    this.trace.push({ kind: 'prompt', text: `${shown(given)}\n${instruction}` });
    for (const { text } of replies) this.trace.push({ kind: 'reply', text });
  }
}

/** A model may put its text between tags, as the prompt does, or copy the prompt's other parts, tags and all. */
function cleaned(reply: Choice, given: Given): Choice {
  const isCopy = (tag: string): boolean => Object.hasOwn(given, tag) && tag !== 'story' && tag !== 'passage';
  const text = withoutThoughts(reply.text)
    .replace(BLOCK, (block, tag: string) => (isCopy(tag) ? '' : block))
    .replace(/<\/?[a-z_]{2,20}>|\0/g, '');
  return { ...reply, text: reply.refused ? '' : text.toWellFormed().normalize('NFC').trim() };
}
