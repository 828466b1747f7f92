import { describe, expect, test } from '@jest/globals';
import { isProbe, type Trial, trySystem } from '../../support/methods.js';
import { refuses, type Script, type SeenRequest, sends, useStandInModel } from '../../support/stand-in-model.js';

const model = useStandInModel();

/** Their softmax is (0.6, 0.4). */
const passages = [
  { document: 'Z1', title: null, text: 'first passage', score: 700 + Math.log(3) },
  { document: 'Z2', title: null, text: 'second passage', score: 700 + Math.log(2) },
];
const passageOf = ({ text }: SeenRequest) => (text.includes('first passage') ? 0 : 1);
const run = (name: string, trial: Trial = {}) => trySystem(model, name, { passages, ...trial });
const votes = ({ steps }: Awaited<ReturnType<typeof run>>) =>
  steps('vote').map(({ text, score }) => [text, Number(score.toFixed(4))]);
const onlyProbesWereSent = () => expect(model.requests.filter((request) => !isProbe(request))).toEqual([]);

type Token = [text: string, probability: number | null, rivals?: Record<string, number>];
const log = (probability: number | null) => (probability === null ? null : Math.log(probability));

const LAYOUTS = {
  chat: (tokens: Token[]) => ({
    content: tokens.map(([token, probability, rivals = {}]) => ({
      token,
      logprob: log(probability),
      top_logprobs: Object.entries(rivals).map(([token, one]) => ({ token, logprob: log(one) })),
    })),
  }),
  older: (tokens: Token[]) => ({
    tokens: tokens.map(([token]) => token),
    token_logprobs: tokens.map(([, probability]) => log(probability)),
    top_logprobs: tokens.map(([, , rivals = {}]) =>
      Object.fromEntries(Object.entries(rivals).map(([token, one]) => [token, log(one)])),
    ),
  }),
};

function says(tokens: Token[], layout: keyof typeof LAYOUTS = 'chat', finish_reason = 'stop') {
  const content = tokens.map(([token]) => token).join('');
  return sends({ choices: [{ finish_reason, message: { content }, logprobs: LAYOUTS[layout](tokens) }] });
}

describe('rag-sequence', () => {
  const P = { Lyon: [0.5, 0.1], Nantes: [0.3, 0.6] };

  /** Each answer takes two tokens, whose probabilities multiply to the answer's. */
  function generates(layout: keyof typeof LAYOUTS = 'chat'): Script {
    return (request) => {
      const answer = passageOf(request) === 0 ? 'Lyon' : 'Nantes';
      const tokens: Token[] = [
        [answer.slice(0, 2), 0.8],
        [answer.slice(2), P[answer][passageOf(request)] / 0.8],
      ];
      return says(tokens, layout);
    };
  }

  /** As vLLM does: a first token that spells nothing, the prompt's, and then a generated one. */
  function echo(request: SeenRequest, spell = (token: string) => token) {
    const pieces: string[] = request.body.prompt.match(/\n+| ?[^\s]+| +/g);
    const tokens = pieces.map((piece, at): Token => {
      const last = at === pieces.length - 1;
      return [spell(piece), last ? 0.8 : P[piece] ? P[piece][passageOf(request)] / 0.8 : 0.01];
    });
    return says([['<s>', null], ...tokens, ['\n', 0.001]], 'older');
  }

  test.each(['chat', 'older'] as const)('fast decoding picks y1, 0.30 to 0.24, in the %s layout', async (layout) => {
    model.script = generates(layout);
    const result = await run('rag-sequence');
    expect(votes(result)).toEqual([
      ['Lyon', 0.3],
      ['Nantes', 0.24],
    ]);
    expect(result).toMatchObject({ answers: ['Lyon'], evidence: ['Z1', 'Z2'] });
    expect(result.texts('method')).toEqual(['rag-sequence (fast)']);
    expect(result.calls.map(({ text }) => text.match(/\w+ passage\n/g))).toEqual([
      ['first passage\n'],
      ['second passage\n'],
    ]);
  });

  test.each([
    ['plain', (token: string) => token],
    ['the vocabulary’s', (token: string) => token.replaceAll('\n', 'Ċ').replaceAll(' ', 'Ġ')],
  ])('thorough decoding picks y2, 0.42 to 0.34, from tokens in %s spelling', async (_, spell) => {
    model.script = (request, index) => (request.body.echo ? echo(request, spell) : generates()(request, index));
    const result = await run('rag-sequence', { settings: { decoding: 'thorough' } });
    expect(votes(result)).toEqual([
      ['Nantes', 0.42],
      ['Lyon', 0.34],
    ]);
    expect(result.answers).toEqual(['Nantes']);
    expect(result.calls).toHaveLength(result.planned.length);
  });

  test.each([
    ['gives only the generated tokens', says([['green', 0.5]])],
    ['gives no log-probabilities', 'Name a colour.\n\nAnswer:\ngreen\n'],
    ['refuses echo', refuses(400)],
    ['fails on echo', refuses(500)],
    ['has no such route', refuses(404)],
  ])('thorough decoding refuses an endpoint that %s', async (_, reply) => {
    model.script = ({ body }) => (body.echo ? reply : 'Lyon');
    const refusal = run('rag-sequence', { settings: { decoding: 'thorough' } });
    await expect(refusal).rejects.toThrow(/decoding=thorough\) needs .*echo with logprobs.* endpoint local /);
    onlyProbesWereSent();
  });

  test.each([
    ['ignores', null],
    ['refuses', refuses(400)],
  ])('an endpoint that %s logprobs gets the weighted vote, unless fast decoding is asked for', async (_, refusal) => {
    const spellings = { heavy: 'Lyon', light: 'Nantes', lighter: 'nantes.' };
    model.script = ({ body, text }) =>
      (body.logprobs && refusal) || (spellings[/\[1] (\w+)/.exec(text)?.[1]] ?? 'Tern');
    const weights = { heavy: 0.4, light: 0.35, lighter: 0.25 };
    const three = Object.entries(weights).map(([text, w]) => ({ document: text, title: null, text, score: log(w) }));
    await expect(run('rag-sequence', { settings: { decoding: 'fast' } })).rejects.toThrow(/needs .*\(logprobs\)/);
    onlyProbesWereSent();
    const result = await run('rag-sequence', { passages: three });
    expect(votes(result)).toEqual([
      ['Nantes', 0.6],
      ['Lyon', 0.4],
    ]);
    expect(result.texts('method')).toEqual(['rag-sequence (vote)']);
  });

  test('an endpoint that refuses everything is not said to lack a feature', async () => {
    model.answers(refuses(400, 'No such model.'));
    await expect(run('rag-sequence', { settings: { decoding: 'fast' } })).rejects.toThrow('No such model.');
  });

  test('an empty reply is no candidate, and a question with no passage is still asked', async () => {
    model.script = (request) => (passageOf(request) === 0 ? '' : 'Nantes');
    const settings = { decoding: 'vote' };
    expect((await run('rag-sequence', { settings })).answers).toEqual(['Nantes']);
    expect((await run('rag-sequence', { settings, passages: [] })).answers).toEqual(['Nantes']);
    model.answers('');
    expect(await run('rag-sequence', { settings })).toMatchObject({ responses: [] });
  });
});

describe('rag-token', () => {
  /** By prefix, then by passage. Alone, the first would say "New Delhi", and the second "Old York". */
  const NEXT: Record<string, Record<string, number>[]> = {
    '': [
      { New: 0.7, Old: 0.2 },
      { Old: 0.6, New: 0.3 },
    ],
    New: [
      { ' Delhi': 0.5, ' York': 0.3 },
      { ' York': 0.9, ' Haven': 0.05 },
    ],
    'New York': [
      { ' City': 0.4, '\n': 0.3, '<|im_end|>': 0.2 },
      { ' City': 0.4, '': 0.5 },
    ],
  };
  /** A small model's favourite is not always the word that it was told to copy. */
  const BERRA = { ning: 0.55, berra: 0.33, ber: 0.04 };
  const first = (rivals: Record<string, number>, layout?: keyof typeof LAYOUTS) =>
    says([[...Object.entries(rivals)[0], rivals]], layout, 'length');

  function prefixOf({ body }: SeenRequest): string {
    if (body.prompt) return body.prompt.split('Answer:').at(-1).trim();
    const last = body.messages.at(-1);
    return last.role === 'assistant' ? last.content : '';
  }
  const continues = (layout?: keyof typeof LAYOUTS) => (request: SeenRequest) =>
    first(isProbe(request) ? BERRA : NEXT[prefixOf(request)][passageOf(request)], layout);
  const startsAnew = first({ The: 0.8, '': 0.1, Can: 0.09, ber: 0.001 });

  test.each<[string, Script, string]>([
    ['a last assistant message', continues(), '/v1/chat/completions'],
    ['the older layout', continues('older'), '/v1/chat/completions'],
    ['/completions', (request) => (request.body.prompt ? continues('older')(request) : startsAnew), '/v1/completions'],
  ])('it mixes the passages at each token, through %s', async (_, script, path) => {
    model.script = script;
    const result = await run('rag-token');
    expect(result.answers).toEqual(['New York']);
    // .6 × .7 + .4 × .3; .6 × .3 + .4 × .9; and the three ways to end, .6 × .5 + .4 × .5, against .4 for " City".
    expect(votes(result)).toEqual([
      ['"New"', 0.54],
      ['" York"', 0.54],
      ['End of the answer', 0.5],
    ]);
    expect(result.calls.map((call) => call.path)).toEqual(Array(6).fill(path));
  });

  test('a reply that ends with no token listed counts as the end', async () => {
    model.script = (request) => (prefixOf(request) === 'New' ? says([]) : continues()(request));
    expect((await run('rag-token')).answers).toEqual(['New']);
  });

  test('an answer that never ends is cut, and part of a character is never sent back', async () => {
    model.script = (request) => first(isProbe(request) ? BERRA : { 'bytes:\\xe2': 0.5, '\uFFFD': 0.3, ' la': 0.2 });
    const result = await run('rag-token', { settings: { tokens: 3 } });
    expect(result.answers).toEqual(['la la la']);
    expect(result.texts('note')).toEqual(['The answer was cut at the limit on tokens.']);
    expect([result.calls.length, result.planned.length]).toEqual([6, 6]);
  });

  test('a list goes on past its first line', async () => {
    const next = { '': 'Ain', Ain: '\n', 'Ain\n': 'Var', 'Ain\nVar': '' };
    model.script = (request) => first(isProbe(request) ? BERRA : { [next[prefixOf(request)]]: 0.9, x: 0.1 });
    expect((await run('rag-token', { type: 'list' })).answers).toEqual(['Ain', 'Var']);
  });

  test.each<[string, Script, string]>([
    ['ignores logprobs', () => 'berra', 'top_logprobs'],
    ['ignores top_logprobs', () => says([['ber', 0.9]]), 'top_logprobs'],
    ['refuses logprobs', ({ body }) => (body.logprobs ? refuses(400) : 'berra'), 'top_logprobs'],
    ['starts a new reply', ({ body }) => (body.prompt ? refuses(404) : startsAnew), 'continue a given answer prefix'],
    [
      'refuses a prefix',
      (request) => (prefixOf(request) ? refuses(400) : startsAnew),
      'continue a given answer prefix',
    ],
  ])('it refuses an endpoint that %s, before any question is sent', async (_, script, feature) => {
    model.script = script;
    await expect(run('rag-token')).rejects.toThrow(new RegExp(`^rag-token needs .*${feature}`));
    onlyProbesWereSent();
  });

  test.each([0, 1, 4])('a cap of %i calls stops it, and is not taken for a missing feature', async (maxCalls) => {
    model.script = continues();
    await expect(run('rag-token', { client: { maxCalls } })).rejects.toMatchObject({ code: 'cap' });
    expect(model.requests).toHaveLength(maxCalls);
  });
});
