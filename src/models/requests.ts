export type Part = { type: 'text'; text: string } | { type: 'image'; mediaType: string; bytes: Uint8Array };

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string | readonly Part[];
}

interface Generation {
  /** For each choice. A cap on tokens could not hold without it. */
  maxTokens: number;
  temperature?: number;
  /** An endpoint may give fewer choices. */
  n?: number;
  seed?: number;
  stop?: readonly string[];
  /** Asks for each token's log-probability, and for so many of its likeliest rivals. */
  logprobs?: number;
  /** Not sent. The same request gets the same reply from the cache, unless this number differs. */
  draw?: number;
}

export type ResponseFormat =
  | { type: 'json_object' }
  | { type: 'json_schema'; json_schema: { name: string; schema: Record<string, unknown>; strict?: boolean } };

export interface ChatRequest extends Generation {
  messages: readonly Message[];
  /** An endpoint may ignore it. */
  responseFormat?: ResponseFormat;
}

export interface CompletionRequest extends Generation {
  prompt: string;
  /** Asks for the prompt's tokens too. An endpoint may ignore it. */
  echo?: boolean;
}

export interface EmbeddingRequest {
  texts: readonly string[];
}

export type ModelRequest = ChatRequest | CompletionRequest | EmbeddingRequest;

/** A request as it is sent, less the model's name. */
export interface Call {
  path: '/chat/completions' | '/completions' | '/embeddings';
  body: Record<string, unknown>;
  draw: number;
}

function sentPart(part: Part): object {
  if (part.type === 'text') return part;
  const url = `data:${part.mediaType};base64,${Buffer.from(part.bytes).toString('base64')}`;
  return { type: 'image_url', image_url: { url } };
}

export function callOf(request: ModelRequest): Call {
  if ('texts' in request) {
    return { path: '/embeddings', body: { input: request.texts, encoding_format: 'float' }, draw: 0 };
  }
  const { maxTokens, temperature, n, seed, stop, logprobs, draw = 0 } = request;
  const common = { max_tokens: maxTokens, temperature, n, seed, stop };
  if ('prompt' in request) {
    return { path: '/completions', body: { prompt: request.prompt, ...common, logprobs, echo: request.echo }, draw };
  }
  const messages = request.messages.map(({ role, content }) => ({
    role,
    content: typeof content === 'string' ? content : content.map(sentPart),
  }));
  const probabilities = logprobs === undefined ? {} : { logprobs: true, top_logprobs: logprobs };
  const body = { messages, ...common, ...probabilities, response_format: request.responseFormat };
  return { path: '/chat/completions', body, draw };
}
