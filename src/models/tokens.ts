import type { ModelRequest, Part } from './requests.js';

/** Each model cuts text in its own way, so these are known only once it has replied. */
export interface TokenGuess {
  input: number;
  /** A token is at least one byte. */
  mostInput: number;
  mostOutput: number;
}

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1500;
/** What a model's template may put around each text, and around the whole. */
const AROUND_A_TEXT = 16;
const AROUND_A_REQUEST = 80;

export const tokensInBytes = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

function partsOf(request: ModelRequest): (string | Part)[] {
  if ('texts' in request) return [...request.texts];
  if ('prompt' in request) return [request.prompt];
  return request.messages.flatMap<string | Part>(({ content }) => content);
}

export function guessTokens(request: ModelRequest): TokenGuess {
  const parts = partsOf(request);
  let bytes = 'responseFormat' in request ? JSON.stringify(request.responseFormat ?? '').length : 0;
  let images = 0;
  for (const part of parts) {
    if (typeof part !== 'string' && part.type === 'image') images += TOKENS_PER_IMAGE;
    else bytes += Buffer.byteLength(typeof part === 'string' ? part : part.text);
  }
  return {
    input: tokensInBytes(bytes) + images,
    mostInput: bytes + images + AROUND_A_TEXT * parts.length + AROUND_A_REQUEST,
    mostOutput: 'texts' in request ? 0 : request.maxTokens * (request.n ?? 1),
  };
}
