// The probabilities of the token that follows the beginning of an answer.
import { sum } from '../../evaluation/collections.js';
import { both, type Language } from '../../evaluation/language.js';
import type { Reply } from '../../models/replies.js';
import type { ChatRequest, CompletionRequest } from '../../models/requests.js';
import { lacks, tryChat, tryCompletion } from '../features.js';
import type { Model } from '../system.js';
import { addTo } from '../totals.js';
import { asPrompt, textOfToken } from './tokens.js';

/** Stands for every token that ends a reply. */
export const END = '';
const END_TOKEN = /^(?:<[|｜].*[|｜]>|<\/s>|<eos>|<end_of_turn>)$/;
/** Part of a character, which no request could send back. */
const FRAGMENT = /^bytes:|^(?:\\x[\da-f]{2})+$|^<0x[\dA-F]{2}>$|\uFFFD/;

/** Those that the endpoint does not list count 0. */
export type NextTokens = (request: ChatRequest, prefix: string) => Promise<Map<string, number>>;

function tokensIn({ logprobs, cut }: Reply): Map<string, number> {
  const first = logprobs?.[0];
  // Many servers list nothing when the model ends its reply. llama.cpp's does so for part of a character.
  if (!first) return new Map(cut ? [] : [[END, 1]]);
  const tokens = new Map<string, number>();
  for (const { token, logprob } of first.top) {
    const spelled = END_TOKEN.test(token) ? END : textOfToken(token);
    if (!FRAGMENT.test(spelled)) addTo(tokens, spelled, Math.exp(logprob));
  }
  return tokens;
}

export function asChat(request: ChatRequest, prefix: string, logprobs: number): ChatRequest {
  const begun = prefix === '' ? [] : [{ role: 'assistant' as const, content: prefix }];
  return { messages: [...request.messages, ...begun], maxTokens: 1, temperature: 0, logprobs };
}

function asCompletion(request: ChatRequest, prefix: string, logprobs: number, language: Language): CompletionRequest {
  return { prompt: asPrompt(request, language) + prefix, maxTokens: 1, temperature: 0, logprobs };
}

// The prefix stops inside a word. A model that begins a new reply would not begin with the rest of that word.
const COPY: ChatRequest = {
  messages: [{ role: 'user', content: 'Copy this sentence: The capital of Australia is Canberra.' }],
  maxTokens: 1,
};
const BEGUN = 'The capital of Australia is Can';
const REST = 'berra.';
/** A small model may find another end of the word likelier. */
const LEAST_FOR_THE_REST = 0.05;

const listsRivals = (reply: Reply | null): boolean => (reply?.logprobs?.[0]?.top.length ?? 0) > 1;

function continues(reply: Reply | null): boolean {
  if (!reply || !listsRivals(reply)) return false;
  const fitting = [...tokensIn(reply)].filter(([token]) => token !== END && REST.startsWith(token));
  return sum(fitting, ([, probability]) => probability) >= LEAST_FOR_THE_REST;
}

const NEEDS_RIVALS = both(
  'the log-probabilities of the likeliest next tokens (logprobs, with top_logprobs)',
  'les log-probabilités des tokens suivants les plus probables (logprobs, avec top_logprobs)',
);
const NEEDS_PREFIX = both(
  'the model to continue a given answer prefix (in a last assistant message, or on /completions)',
  'que le modèle poursuive un début de réponse imposé (dans un dernier message assistant, ou sur /completions)',
);
const INSTEAD = both('rag-sequence works without it.', 'rag-sequence s’en passe.');

/** Chat comes first, since it gives the model the prompt that `rag` does. Refuses an endpoint where neither works. */
export async function nextTokensFor(model: Model, rivals: number, language: Language): Promise<NextTokens> {
  const chat = await tryChat(model, asChat(COPY, BEGUN, rivals));
  if (continues(chat)) return async (request, prefix) => tokensIn(await model.chat(asChat(request, prefix, rivals)));

  const completion = await tryCompletion(model, asCompletion(COPY, ` ${BEGUN}`, rivals, 'en'));
  if (continues(completion)) {
    return async (request, prefix) => tokensIn(await model.complete(asCompletion(request, prefix, rivals, language)));
  }
  const hasRivals = [chat, completion].some(listsRivals) || listsRivals(await tryChat(model, asChat(COPY, '', rivals)));
  throw lacks(model, 'rag-token', hasRivals ? NEEDS_PREFIX : NEEDS_RIVALS, INSTEAD);
}
