// One request, through the official library. Loading it takes a while, so the client does so at its first call.
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { excerpt } from '../formats/messages/catalog.js';
import type { Endpoint } from './endpoint.js';
import { parseWithoutKey, withoutTraceOfKey } from './hide-key.js';
import type { EndpointFault } from './model-error.js';

export interface Failure {
  fault: EndpointFault;
  detail?: string;
  mayRetry: boolean;
  /** The endpoint may have done the work, and charged for it. */
  mayHaveCost?: boolean;
  retryAfterMs?: number;
  /** A field that this model does not take. */
  unsupported?: string;
}

export type Outcome = { body: unknown } | Failure;

const MOST_BYTES = 64 * 1024 * 1024;

class TooLarge extends Error {}

function bounded(response: Response): Response {
  let bytes = 0;
  const gauge = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) throw new TooLarge();
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(gauge), response);
}

class Library extends OpenAI {
  constructor({ url, key }: Endpoint) {
    // Left to itself, the library would send any endpoint the keys and headers that it finds in the environment.
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
    };
    super({
      baseURL: url,
      apiKey: 'unused',
      logLevel: 'off',
      // Its own retries would escape the caps and the rate limit.
      maxRetries: 0,
      fetch: async (address, init) => bounded(await fetch(address, { ...init, headers, redirect: 'manual' })),
    });
  }

  /** Not every server puts its complaint under `error`. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const isUsual = typeof body !== 'object' || body === null || 'error' in body;
    return super.makeStatusError(status, isUsual ? body : { error: body }, text, headers);
  }
}

/** In seconds, or as a date. */
function retryAfterMs(headers: Headers | undefined): number | undefined {
  const text = headers?.get('retry-after');
  if (!text) return undefined;
  const wait = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

function statusFailure({ status = 0, headers, message, code, param }: APIError, key: string | undefined): Failure {
  if (status < 400) return { fault: 'redirected', mayRetry: false };
  // This is the complaint that quotes the key, starred out in some way of its own.
  if (status === 401 || status === 403) return { fault: 'denied', detail: `HTTP ${status}`, mayRetry: false };
  const detail = excerpt(withoutTraceOfKey(`HTTP ${message.slice(0, 4000)}`, key), 300);
  if (status === 404 || status === 405) return { fault: 'not-found', detail, mayRetry: false };
  if (status === 402 || code === 'insufficient_quota') return { fault: 'rate-limited', detail, mayRetry: false };
  if (status === 408 || status === 429 || status >= 500) {
    const fault = status === 429 ? 'rate-limited' : 'failed';
    return { fault, detail, mayRetry: true, retryAfterMs: retryAfterMs(headers) };
  }
  const unsupported = param && String(code).startsWith('unsupported_') ? param : undefined;
  return { fault: 'rejected', detail, mayRetry: false, unsupported };
}

function systemCode(error: unknown): string | undefined {
  if (!error) return undefined;
  const { code, cause } = error as NodeJS.ErrnoException;
  return code ?? systemCode(cause);
}

function failureOf(error: unknown, key: string | undefined): Failure {
  if (error instanceof APIError && error.status) return statusFailure(error, key);
  if (error instanceof TooLarge) return { fault: 'malformed', mayRetry: false, mayHaveCost: true };
  if (error instanceof SyntaxError) return { fault: 'malformed', mayRetry: true, mayHaveCost: true };
  const detail = systemCode(error);
  const wasDropped = !(error instanceof APIConnectionError) || detail === 'UND_ERR_SOCKET' || detail === 'ECONNRESET';
  return { fault: wasDropped ? 'failed' : 'unreachable', detail, mayRetry: true, mayHaveCost: wasDropped };
}

export class Transport {
  readonly #library: Library;
  readonly #key: string | undefined;

  constructor(endpoint: Endpoint) {
    this.#library = new Library(endpoint);
    this.#key = endpoint.key;
  }

  /** The time-out covers the whole reply, and not only its first byte. */
  async send(path: string, body: object, timeoutMs: number, signal: AbortSignal): Promise<Outcome> {
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const timer = setTimeout(end, timeoutMs);
    signal.addEventListener('abort', end);
    try {
      const response = await this.#library.post(path, { body, signal: ending.signal }).asResponse();
      return { body: parseWithoutKey(await response.text(), this.#key) };
    } catch (error) {
      if (!ending.signal.aborted) return failureOf(error, this.#key);
      return { fault: 'timed-out', detail: `${timeoutMs / 1000} s`, mayRetry: true, mayHaveCost: true };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
  }
}
