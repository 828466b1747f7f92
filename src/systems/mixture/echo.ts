// The probability of a given answer, from the log-probabilities of an echoed prompt.
import type { Reply, TokenProbability } from '../../models/replies.js';
import type { CompletionRequest } from '../../models/requests.js';
import { tryCompletion } from '../features.js';
import type { Model } from '../system.js';
import { textOfToken } from './tokens.js';

const lineEndsIn = (text: string): number => text.split('\n').length - 1;

/** The answer has lines of its own. Its last line end counts, or half an answer would always beat the whole. */
export function echoRequest(prompt: string, answer: string): CompletionRequest {
  return { prompt: `${prompt}\n${answer}\n`, echo: true, logprobs: 1, maxTokens: 1, temperature: 0 };
}

/** Finds them by counting line ends, since tokens do not always spell the text. Null if they were not echoed. */
function tokensOfAnswer({ logprobs }: Reply, prompt: string, answer: string): TokenProbability[] | null {
  const start = lineEndsIn(prompt) + 1;
  const end = start + lineEndsIn(answer) + 1;
  const tokens: TokenProbability[] = [];
  let lineEnds = 0;
  for (const one of logprobs ?? []) {
    if (lineEnds >= start) tokens.push(one);
    lineEnds += lineEndsIn(textOfToken(one.token));
    if (lineEnds >= end) return tokens.length > 0 && tokens.every(({ logprob }) => logprob !== null) ? tokens : null;
  }
  return null;
}

/** Null if the endpoint did not echo the answer's tokens. */
export async function probabilityOf(model: Model, prompt: string, answer: string): Promise<number | null> {
  const tokens = tokensOfAnswer(await model.complete(echoRequest(prompt, answer)), prompt, answer);
  return tokens && Math.exp(tokens.reduce((sum, { logprob }) => sum + (logprob ?? 0), 0));
}

/** llama.cpp's server, for one, accepts `echo` and gives only the tokens that it generated. */
export async function echoes(model: Model): Promise<boolean> {
  const prompt = 'Name a colour.\n\nAnswer:';
  const answer = 'green';
  const reply = await tryCompletion(model, echoRequest(prompt, answer));
  const tokens = reply && tokensOfAnswer(reply, prompt, answer);
  const spelled = tokens?.map(({ token }) => textOfToken(token)).join('');
  return spelled?.trim() === answer;
}
