import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { afterAll, describe, expect, test } from '@jest/globals';
import { FolderCache } from '../../src/models/cache.js';
import { type ClientOptions, ModelClient } from '../../src/models/client.js';
import { endpointUrl } from '../../src/models/endpoint.js';
import { Gate } from '../../src/models/gate.js';
import {
  breaks,
  cuts,
  declines,
  embeds,
  hangs,
  nonsense,
  rateLimits,
  refuses,
  sends,
  stalls,
  StandInModel,
  useStandInModel,
} from '../support/stand-in-model.js';

const model = useStandInModel();
const scratch = mkdtempSync(join(tmpdir(), 'palmares-replies-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function clientOf(options: Partial<ClientOptions> = {}) {
  const endpoint = { name: 'lab', url: model.url, key: model.key };
  return new ModelClient({ endpoint, model: 'small', firstPauseMs: 1, retries: 2, ...options });
}

function newCache() {
  const folder = mkdtempSync(join(scratch, 'cache-'));
  const files = () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(folder, name));
  return { cache: new FolderCache(folder, (failure) => expect(failure).toBeNull()), files };
}

const question = (content: unknown = 'Capital of France?') => ({
  messages: [{ role: 'user' as const, content: String(content) }],
  maxTokens: 10,
});
const upTo = (count: number) => Array.from({ length: count }, (_, at) => at);
const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => null,
    (error) => error,
  );

describe('what is sent and read', () => {
  test('a chat, with an image and every option', async () => {
    model.answers(['Paris', 'Lyon is it']);
    const client = clientOf();
    const content = [
      { type: 'text', text: 'Which city?' },
      { type: 'image', mediaType: 'image/png', bytes: Buffer.from('PNG') },
    ] as const;
    const options = { temperature: 0, n: 2, seed: 7, stop: ['\n'] };
    const reply = await client.chat({
      ...options,
      messages: [{ role: 'user', content }],
      maxTokens: 9,
      logprobs: 3,
      responseFormat: { type: 'json_object' },
    });
    const [{ path, headers, body }] = model.requests;
    expect([path, headers.authorization]).toEqual(['/v1/chat/completions', `Bearer ${model.key}`]);
    expect(body).toEqual({
      ...options,
      model: 'small',
      messages: [
        {
          role: 'user',
          content: [content[0], { type: 'image_url', image_url: { url: 'data:image/png;base64,UE5H' } }],
        },
      ],
      max_tokens: 9,
      logprobs: true,
      top_logprobs: 3,
      response_format: { type: 'json_object' },
    });
    expect(reply).toMatchObject({ text: 'Paris', cut: false, logprobs: null, choices: [{}, { text: 'Lyon is it' }] });
    expect(client.usage).toEqual({ calls: 1, cached: 0, inputTokens: 2, outputTokens: 4, guessed: false });
  });

  test.each([
    { content: [{ token: 'Paris', logprob: -0.5, top_logprobs: [{ token: 'Lyon', logprob: -2 }] }] },
    { tokens: ['Paris'], token_logprobs: [-0.5], top_logprobs: [{ Lyon: -2 }] },
  ])('a completion, with log-probabilities in layout %#, and no count of tokens', async (logprobs) => {
    model.answers(sends({ choices: [{ text: 'Paris', logprobs }] }));
    const client = clientOf();
    const reply = await client.complete({ prompt: 'Capital:', maxTokens: 5, logprobs: 1, echo: true });
    expect(model.requests[0]).toMatchObject({ path: '/v1/completions', body: { logprobs: 1, echo: true } });
    expect(reply.logprobs).toEqual([{ token: 'Paris', logprob: -0.5, top: [{ token: 'Lyon', logprob: -2 }] }]);
    expect(client.usage).toMatchObject({ inputTokens: 2, outputTokens: 2, guessed: true });
  });

  test('embeddings come in the order of their texts, and none may be missing', async () => {
    const data = [1, 0].map((index) => ({ index, embedding: [index, 5] }));
    model.answers(
      embeds((text) => [text.length]),
      sends({ data }),
    );
    const client = clientOf();
    expect(await client.embed(['a', 'bcd'])).toEqual([[1], [3]]);
    expect((await client.embed(['a', 'b'])).map(([first]) => first)).toEqual([0, 1]);
    expect((await failureOf(client.embed(['a', 'b', 'c']))).code).toBe('malformed');
  });

  test('a cut reply and a declined one say so', async () => {
    model.answers(cuts('The capital is'), declines);
    expect(await clientOf().chat(question())).toMatchObject({ text: 'The capital is', cut: true, refused: false });
    expect(await clientOf().chat(question())).toMatchObject({ text: '', cut: false, refused: true });
  });

  test('a model that turns down max_tokens and a temperature is asked in its own way from then on', async () => {
    const turnsDown = (param: string) =>
      sends({ error: { message: 'No.', code: 'unsupported_parameter', param } }, 400);
    model.answers(turnsDown('max_tokens'), turnsDown('temperature'), 'Paris');
    const client = clientOf();
    for (const text of ['One?', 'Two?']) await client.chat({ ...question(text), temperature: 0 });
    expect(model.requests).toHaveLength(4);
    expect(model.requests[3].body).toEqual({ model: 'small', messages: expect.anything(), max_completion_tokens: 10 });
    expect(client.ignoresTemperature).toBe(true);
  });

  test.each([
    ['HTTP://Host:80/v1/', 'http://host/v1'],
    ['https://host/v1/chat/completions', 'https://host/v1'],
    ['https://user:secret@host/v1', null],
    ['https://host/v1?key=secret', null],
    ['host:8080', null],
    ['', null],
  ])('the address "%s" is %s', (given, url) => expect(endpointUrl(given)).toBe(url));
});

describe('failures', () => {
  test.each([
    ['fails', refuses(503), 'failed', 3, false],
    ['breaks off', breaks, 'failed', 3, false],
    ['sends a page', nonsense, 'malformed', 3, false],
    ['sends no choice', sends({ choices: [] }), 'malformed', 3, false],
    ['refuses the request', refuses(400), 'rejected', 1, false],
    ['refuses the key', refuses(401), 'denied', 1, true],
    ['lacks the model', refuses(404), 'not-found', 1, true],
    ['keeps limiting', rateLimits(0), 'rate-limited', 3, true],
    ['asks for an hour', rateLimits(3600), 'rate-limited', 1, true],
    ['asks to wait for a far date', rateLimits('Fri, 01 Jan 2100 00:00:00 GMT'), 'rate-limited', 1, true],
    ['redirects', sends('', 307, { location: '/elsewhere' }), 'redirected', 1, true],
  ])('an endpoint that %s', async (_, answer, code, calls, isFatal) => {
    model.answers(answer);
    const client = clientOf();
    const error = await failureOf(client.chat(question()));
    expect(error).toMatchObject({ code, isFatal, message: expect.stringContaining('The endpoint lab ') });
    expect([model.requests.length, client.usage.calls]).toEqual([calls, calls]);
  });

  test.each([
    ['before', hangs],
    ['in the middle of', stalls],
  ])('an endpoint that hangs %s its reply is given up, and may have charged', async (_, answer) => {
    model.answers(answer);
    const client = clientOf({ timeoutSeconds: 0.04, retries: 1 });
    expect((await failureOf(client.chat(question()))).code).toBe('timed-out');
    expect(client.usage).toMatchObject({ calls: 2, outputTokens: 20, guessed: true });
  });

  test('an endpoint that is not running', async () => {
    const gone = new StandInModel();
    await gone.start();
    await gone.stop();
    const error = await failureOf(clientOf({ endpoint: { name: 'gone', url: gone.url } }).chat(question()));
    expect(error).toMatchObject({ isFatal: true, message: 'The endpoint gone cannot be reached (ECONNREFUSED).' });
  });

  test('a passing fault is overcome, and a complaint in any layout is quoted', async () => {
    model.answers(refuses(500), nonsense, 'Paris', sends({ detail: 'Too long' }, 422));
    expect((await clientOf().chat(question())).text).toBe('Paris');
    expect((await failureOf(clientOf().chat(question()))).message).toContain('Too long');
  });

  test('work skips an item that fails, and ends after five failures in a row', async () => {
    model.script = ({ text }) => (text === '1' || Number(text) > 2 ? refuses(500) : 'Fine');
    const client = clientOf({ retries: 0, gate: new Gate({ concurrency: 1 }) });
    const work = async (item: number) => void (await client.chat(question(item)));
    expect(await client.each(upTo(3), work)).toMatchObject({ count: 1, last: { code: 'failed' } });
    expect((await failureOf(client.each([3, 4, 5, 6, 7, 8, 9], work))).message).toMatch(/^5 calls in a row/);
    expect(model.requests).toHaveLength(8);
  });

  test('a signal ends the call in flight, and the one that waits is never sent', async () => {
    const stopping = new AbortController();
    model.script = () => () => stopping.abort();
    const client = clientOf({ signal: stopping.signal, gate: new Gate({ concurrency: 1 }) });
    const errors = await Promise.all(upTo(2).map((item) => failureOf(client.chat(question(item)))));
    expect(errors.map(({ code }) => code)).toEqual(['stopped', 'stopped']);
    expect([model.requests.length, client.usage.calls]).toEqual([1, 1]);
  });
});

describe('pace and caps', () => {
  const slowly = (text: string) => () => sleep(10, text);

  test('clients that share a gate share its concurrency', async () => {
    model.script = slowly('Paris');
    const gate = new Gate({ concurrency: 3 });
    await Promise.all(upTo(9).map((item) => clientOf({ gate }).chat(question(item))));
    expect(model.mostAtOnce).toBeLessThanOrEqual(3);
    expect(model.mostAtOnce).toBeGreaterThan(1);
  });

  test('calls past the rate wait', async () => {
    model.answers('Paris');
    const stopping = new AbortController();
    const client = clientOf({ gate: new Gate({ perMinute: 2 }), signal: stopping.signal });
    const calls = upTo(3).map((item) => failureOf(client.chat(question(item))));
    await Promise.all(calls.slice(0, 2));
    await sleep(30);
    stopping.abort();
    expect([(await calls[2]).code, model.requests.length]).toEqual(['stopped', 2]);
  });

  test('Retry-After holds back the other calls too', async () => {
    model.script = (_, index) => (index === 0 ? rateLimits(0.25) : sleep(index === 1 ? 100 : 0, 'Paris'));
    const client = clientOf({ gate: new Gate({ concurrency: 2 }) });
    await Promise.all(upTo(3).map((item) => client.chat(question(item))));
    const [first, , ...later] = model.requests;
    expect(later.map(({ at }) => at - first.at >= 245)).toEqual([true, true]);
  });

  test('the cap on calls holds for calls made together, and counts retries', async () => {
    model.script = (_, index) => sleep(10, index === 0 ? refuses(500) : 'Paris');
    const client = clientOf({ maxCalls: 5 });
    const errors = await Promise.all(upTo(12).map((item) => failureOf(client.chat(question(item)))));
    expect(errors.map((error) => error?.code ?? 'ok').sort()).toEqual([
      ...Array(8).fill('cap'),
      ...Array(4).fill('ok'),
    ]);
    expect(model.requests).toHaveLength(5);
  });

  test('the cap on tokens holds, and what a call did not use serves the next', async () => {
    model.script = slowly('word '.repeat(99));
    const client = clientOf({ maxTokens: 1050, gate: new Gate({ concurrency: 20 }) });
    const work = async (item: number) => void (await client.chat({ ...question(item), maxTokens: 400 }));
    expect((await failureOf(client.each(upTo(40), work))).message).toContain('cap on tokens (1,050)');
    // Each costs 100 and could have cost about 500: there is no room for one more after six.
    expect(client.usage).toMatchObject({ calls: 6, inputTokens: 6, outputTokens: 594 });
    expect(model.requests).toHaveLength(6);
  });
});

describe('the cache', () => {
  test('work that was cut short resumes, and the estimate counts what is left', async () => {
    model.script = ({ text }) => `Reply ${text}`;
    const { cache, files } = newCache();
    const requests = upTo(7).map((item) => question(`Item ${item}`));
    const replies = [];
    const through = (client: ModelClient) =>
      client.each(upTo(7), async (item) => void (replies[item] = (await client.chat(requests[item])).text));
    expect((await failureOf(through(clientOf({ cache, maxCalls: 3 })))).code).toBe('cap');

    const client = clientOf({ cache });
    expect(await client.estimate(requests)).toEqual({ calls: 4, cached: 3, inputTokens: 8, mostOutputTokens: 40 });
    replies.length = 0;
    await through(client);
    expect(replies).toEqual(upTo(7).map((item) => `Reply Item ${item}`));
    expect([model.requests.length, client.usage.cached]).toEqual([7, 3]);
    expect(statSync(files()[0]).mode & 0o077).toBe(0);
  });

  test('it tells apart models, addresses, options and draws, and twins share one call', async () => {
    model.script = (_, index) => String(index);
    const { cache } = newCache();
    const client = clientOf({ cache });
    const replies = [
      ...(await Promise.all([client.chat(question()), client.chat(question())])),
      await client.chat({ ...question(), draw: 1 }),
      await client.chat({ ...question(), seed: 1 }),
      await clientOf({ cache, model: 'large' }).chat(question()),
      await clientOf({ cache, endpoint: { name: 'lab', url: `${model.url}/other` } }).chat(question()),
      await clientOf({ cache, endpoint: { name: 'lab', url: model.url, key: 'another' } }).chat(question()),
    ];
    expect(replies.map(({ text }) => text).join('')).toBe('0012340');
  });

  test('it keeps no failure, and replaces a damaged reply', async () => {
    model.answers(sends({ choices: [] }), 'Paris', 'Lyon');
    const { cache, files } = newCache();
    const client = clientOf({ cache, retries: 0 });
    await failureOf(client.chat(question()));
    expect(files()).toEqual([]);
    await client.chat(question());
    writeFileSync(files()[0], '{"choi');
    expect((await client.chat(question())).text).toBe('Lyon');
  });
});

describe('the key', () => {
  test('is in no error, reply or cache, even if the endpoint repeats it', async () => {
    const { key } = model;
    const { cache, files } = newCache();
    const client = clientOf({ cache, retries: 0 });
    model.answers(
      refuses(401, `Wrong key ${key}`),
      refuses(400, `Header was Bearer ${key}.`),
      refuses(500, `At ?k=${encodeURIComponent(key)}, or ${key.slice(0, 17)}****`),
      sends(`Bearer ${key}`),
      sends(JSON.stringify({ choices: [{ message: { content: `Yours is ${key}` } }] }).replace('/', '\\/')),
    );
    const seen = [];
    for (const item of upTo(5)) seen.push(await client.chat(question(item)).catch((error) => error));
    expect(seen[1].message).toBe('The endpoint lab refused the request (HTTP 400 Header was Bearer [key]).');
    expect(seen[4].text).toBe('Yours is [key]');
    const everything = inspect([seen, client], { depth: 20, showHidden: true }) + readFileSync(files()[0], 'utf8');
    expect(everything).not.toMatch(/7Hq2|Zx9Lw4/);
  });

  test('a placeholder that is a common word leaves replies as they are', async () => {
    model.answers('Not anything');
    const client = clientOf({ endpoint: { name: 'lab', url: model.url, key: 'anything' } });
    expect((await client.chat(question())).text).toBe('Not anything');
  });

  test('an endpoint without one gets nothing from the environment', async () => {
    model.answers('Paris');
    const set = { OPENAI_API_KEY: 'mark', OPENAI_ORG_ID: 'mark', OPENAI_CUSTOM_HEADERS: 'x-secret: mark' };
    const before = process.env;
    process.env = { ...before, ...set };
    await clientOf({ endpoint: { name: 'lab', url: model.url } })
      .chat(question())
      .finally(() => (process.env = before));
    expect(JSON.stringify(model.requests[0].headers)).not.toMatch(/mark|authorization/);
  });
});
