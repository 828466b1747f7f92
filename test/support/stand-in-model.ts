import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach } from '@jest/globals';

export interface SeenRequest {
  path: string;
  headers: IncomingHttpHeaders;
  body: any;
  /** All the text of its messages, or its prompt. */
  text: string;
  /** When it came, in milliseconds. */
  at: number;
}

/** A text, the texts of several choices, or one of the behaviours below. */
export type Answer = string | string[] | ((response: ServerResponse, request: SeenRequest) => void);
export type Script = (request: SeenRequest, index: number) => Answer | Promise<Answer>;

const words = (text: string) => text.split(/\s+/).filter(Boolean).length;

export const sends =
  (body: unknown, status = 200, headers = {}): Answer =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));

/** It counts one token a word. */
function completion({ path, text }: SeenRequest, texts: string[], finish_reason = 'stop') {
  const choices = texts.map((content, index) => ({
    index,
    finish_reason,
    ...(path.includes('/chat/') ? { message: { role: 'assistant', content } } : { text: content }),
  }));
  return { choices, usage: { prompt_tokens: words(text), completion_tokens: words(texts.join(' ')) } };
}

function act(answer: Answer, response: ServerResponse, request: SeenRequest) {
  if (typeof answer === 'function') answer(response, request);
  else act(sends(completion(request, [answer].flat())), response, request);
}

/** The model runs out of tokens after this text. */
export const cuts =
  (text: string): Answer =>
  (response, request) =>
    act(sends(completion(request, [text], 'length')), response, request);

/** The model declines. */
export const declines = sends({
  choices: [{ finish_reason: 'stop', message: { content: null, refusal: 'I cannot.' } }],
});

/** The endpoint refuses the request. */
export const refuses = (status = 400, message = 'Refused.') => sends({ error: { message } }, status);

export const rateLimits = (retryAfter: number | string = 0.01) =>
  sends({ error: { message: 'Slow down.' } }, 429, { 'retry-after': String(retryAfter) });

export const hangs: Answer = () => undefined;

/** It begins a reply, and never ends it. */
export const stalls: Answer = (response) => response.writeHead(200).write('{"choices": [');

/** The connection breaks in the middle of the reply. */
export const breaks: Answer = (response) => response.writeHead(200).write('{"choices": [', () => response.destroy());

/** Not a reply at all. For a model that talks nonsense, answer with any text. */
export const nonsense = sends('<html>Welcome</html>', 200, { 'content-type': 'text/html' });

/** One vector for each text of a request for embeddings. */
export const embeds =
  (vectorOf: (text: string) => number[]): Answer =>
  (response, request) => {
    const data = request.body.input.map((text: string, index: number) => ({ index, embedding: vectorOf(text) }));
    act(sends({ data, usage: { prompt_tokens: words(request.text) } }), response, request);
  };

function textOf({ messages, prompt, input }: any): string {
  const parts = messages?.flatMap(({ content }) => content) ?? [prompt ?? input].flat();
  return parts.map((part) => (typeof part === 'string' ? part : (part?.text ?? ''))).join('\n');
}

/** A scripted OpenAI-compatible server on loopback. */
export class StandInModel {
  /** For `--endpoint`. */
  url = '';
  readonly key = 'sk-stand-in-7Hq2/Zx9Lw4Rt6Vb8Nc1';
  /** For `useServer({ env })`: the endpoint `local`, with the models `small` and `large`. Filled at the start. */
  readonly settings: Record<string, string> = {};
  requests: SeenRequest[] = [];
  mostAtOnce = 0;
  script: Script = () => refuses(400, 'The test gave no script.');
  private atOnce = 0;

  private readonly server = createServer(async (incoming, response) => {
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.atOnce);
    response.once('close', () => this.atOnce--);
    const body = await json(incoming).catch(() => ({}));
    const request = { path: incoming.url, headers: incoming.headers, body, text: textOf(body), at: Date.now() };
    act(await this.script(request, this.requests.push(request) - 1), response, request);
  });

  /** Gives these answers in turn from now on, and then the last one again. */
  answers(...answers: Answer[]) {
    const first = this.requests.length;
    this.script = (_, index) => answers[Math.min(index - first, answers.length - 1)];
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    Object.assign(this.settings, {
      PALMARES_ENDPOINT_LOCAL_URL: this.url,
      PALMARES_ENDPOINT_LOCAL_MODELS: 'small, large',
      PALMARES_ENDPOINT_LOCAL_KEY: this.key,
    });
  }

  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
}

/** Call it before `useServer`. Each test starts with no request recorded. */
export function useStandInModel() {
  const model = new StandInModel();
  beforeAll(() => model.start());
  beforeEach(() => void Object.assign(model, { requests: [], mostAtOnce: 0 }));
  afterAll(() => model.stop());
  return model;
}
