import { describe, expect, test } from '@jest/globals';
import { faultsOf } from '../../../src/systems/stories/faults.js';
import { inTurn, isProbe, memoryCache, type Trial, trySystem } from '../../support/methods.js';
import { cuts, declines, type Script, type SeenRequest, useStandInModel } from '../../support/stand-in-model.js';

const model = useStandInModel();
const PREMISE = 'A ferry arrives a day early.';
const SMALL = { points: 1, passages: 1, candidates: 1, endings: 0 };
const run = (name: string, trial: Trial = {}) => trySystem(model, name, { question: PREMISE, ...trial });

const STAGES = {
  setting: /where and when/,
  characters: /Invent the story’s characters/,
  outline: /Outline the story/,
  summary: /Summarise/,
  ending: /words of prose.*$(?<=bring it to its end.*)/,
  draft: /words of prose/,
  relevance: /carry out the aim/,
  coherence: /follow on from/,
  facts: /one fact a line/,
  contradicts: /Does the new fact/,
  mend: /Copy the passage/,
};
type Stage = keyof typeof STAGES;

const asked = ({ body }: SeenRequest): string => body.messages.at(-1).content;
const stageOf = (request: SeenRequest) =>
  Object.keys(STAGES).find((stage) => STAGES[stage].test(asked(request).split('\n').at(-1))) as Stage;
const tag = (request: SeenRequest, name: string) => new RegExp(`<${name}>\n([^<]*)\n<`).exec(asked(request))?.[1];
const at = (calls: SeenRequest[], stage: Stage) => calls.filter((call) => stageOf(call) === stage);

function counts(calls: SeenRequest[]) {
  return Object.fromEntries([...new Set(calls.map(stageOf))].map((stage) => [stage, at(calls, stage).length]));
}

/** A model that takes `n`, and does each stage well, unless the test says otherwise. */
function writer(own: Partial<Record<Stage, Script>> = {}): Script {
  const prose = ({ body }: SeenRequest) =>
    Array.from({ length: body.n ?? 1 }, (_, one) => `Scene ${body.seed + one} passed.`);
  const stages: Record<Stage, Script> = {
    setting: () => 'Here it is:\nA northern port, in winter.',
    characters: () => '1. **Mara Quill**: a baker of 34.\n2. Jon Quill - her brother.\n3. Ada Roy, the pilot.',
    outline: () => 'Outline:\n1. The ferry docks.\n2) Nobody lands.\n3. Ada goes aboard.',
    summary: () => 'Things happened.',
    draft: prose,
    ending: prose,
    relevance: () => '5',
    coherence: () => '5',
    facts: (request) =>
      tag(request, 'passage').includes('baker of 34') ? 'Mara Quill | age | 34\nMara | job | baker' : 'none',
    contradicts: () => 'No.',
    mend: () => '',
    ...own,
  };
  return (request, index) => (isProbe(request) ? prose(request) : stages[stageOf(request)](request, index));
}

describe('re3', () => {
  test('by default it writes four passages for each of three points, from ten candidates, and an ending', async () => {
    // Two candidates differ, so that two are rated.
    const twoTexts: Script = ({ body }) =>
      Array.from({ length: body.n }, (_, one) => `Scene ${body.seed + (one % 2)}.`);
    model.script = writer({ draft: twoTexts, ending: twoTexts });
    const { answers, texts, calls, planned } = await run('re3');
    const passages = answers[0].split('\n\n');
    expect(passages).toHaveLength(13);
    expect(texts('method')).toEqual(['Re3-style']);
    expect(counts(calls)).toEqual({
      setting: 1,
      characters: 1,
      outline: 1,
      facts: 14,
      draft: 12,
      ending: 1,
      summary: 12,
      relevance: 26,
      coherence: 24,
    });
    const drafts = at(calls, 'draft');
    expect(drafts.map((call) => tag(call, 'current_point'))).toEqual(
      ['The ferry docks.', 'Nobody lands.', 'Ada goes aboard.'].flatMap((point) => Array(4).fill(point)),
    );
    const ninth = drafts[8];
    expect(ninth.body).toMatchObject({ n: 10, max_tokens: 256 });
    expect(['premise', 'setting', 'covered_points', 'recent_events', 'story'].map((name) => tag(ninth, name))).toEqual([
      PREMISE,
      'A northern port, in winter.',
      'The ferry docks.\nNobody lands.',
      'Things happened.',
      passages.slice(0, 8).join('\n\n'),
    ]);
    expect(tag(ninth, 'characters')).toMatch(
      /^Ada Roy: the pilot.\nMara Quill: a baker of 34. \(age: 34; job: baker\)/,
    );
    expect(texts('prompt')).toEqual(calls.map(asked));
    expect(planned.length).toBeGreaterThan(calls.length);
  });

  test('a plan that does not parse is asked for again, past the cache', async () => {
    model.script = writer({ outline: inTurn('It is about a ferry.', '1. It docks.') });
    const { texts, calls } = await run('re3', { settings: SMALL, client: { cache: memoryCache() } });
    expect(counts(calls).outline).toBe(2);
    expect(texts('plan').at(-1)).toBe('1. It docks.');
  });

  test('a plan that never parses ends with no story, and says which part failed', async () => {
    model.script = writer({ characters: () => '1. Name: a baker\n2. Mara: a baker\n3. Mara: a pilot' });
    const { responses, texts, calls } = await run('re3');
    expect(responses).toEqual([]);
    expect(counts(calls)).toEqual({ setting: 1, characters: 3 });
    expect(texts('note')).toEqual([expect.stringMatching(/^No story: .* named characters \(tries: 3\).*plan=off/)]);
  });

  test('Rewrite keeps the best sum of ratings, less the penalties', async () => {
    const ratings = {
      'I saw it dock.': ['10', '9'],
      'It docked.': ['9', '1'],
      'Gulls rose.': ['On a scale of 0 to 10: 6', '6/10'],
      'Fog fell.': ['Superb:\n1. It is short', '42'],
    };
    model.script = writer({
      draft: inTurn(Array(5).fill('Dawn came.'), ['', ...Object.keys(ratings)]),
      relevance: (request) => ratings[tag(request, 'passage')][0],
      coherence: (request) => ratings[tag(request, 'passage')][1],
    });
    const { answers, steps } = await run('re3', { settings: { ...SMALL, passages: 2, candidates: 5 } });
    expect(answers).toEqual(['Dawn came.\n\nGulls rose.']);
    expect(steps('rewrite').map(({ text, score }) => [text, score])).toEqual([
      ['Candidate 2, relevance 10, coherence 9, first or second person', 9],
      ['Candidate 3, relevance 9, coherence 1', 10],
      ['Candidate 4, relevance 6, coherence 6', 12],
      ['Candidate 5, relevance ?, coherence ?', 0],
    ]);
  });

  describe('Edit', () => {
    const WRONG = 'Mara, who was 61, met the tailor Ivo on the quay.';
    const RIGHT = 'Mara, who was 34, met the tailor Ivo on the quay.';
    const FACTS = {
      [WRONG]: '- Mara | Age | 61\nIvo | job | tailor\nZed | age | 9\nIvo | age | unknown',
      'Ivo the judge sat down.': 'Ivo | occupation | judge',
    };
    const editor = (own: Partial<Record<Stage, Script>>) =>
      writer({
        draft: inTurn(WRONG, 'Ivo the judge sat down.'),
        facts: (request) => FACTS[tag(request, 'passage')] ?? 'Mara Quill | age | 34',
        contradicts: () => 'Yes, it does.',
        ...own,
      });

    test('it mends a contradiction, keeps the earlier fact, and records a new character', async () => {
      model.script = editor({ mend: inTurn(`<passage>\n${RIGHT}\n</passage>`, 'Ivo the tailor sat down.') });
      const { answers, texts, calls } = await run('re3', { settings: { ...SMALL, passages: 2 } });
      expect(answers).toEqual([`${RIGHT}\n\nIvo the tailor sat down.`]);
      expect(texts('edit')).toEqual([
        '"61" contradicts "Mara Quill | age | 34". Mended.',
        '"judge" contradicts "Ivo | job | tailor". Mended.',
      ]);
      const next = at(calls, 'draft')[1];
      expect(tag(next, 'story')).toBe(RIGHT);
      expect(tag(next, 'characters')).toMatch(/^Mara Quill: a baker of 34. \(age: 34\)\nIvo: \(job: tailor\)\nJon/);
    });

    test.each([
      ['another text', 'Sorry, that cannot be done.'],
      ['a text that is cut', cuts(RIGHT.slice(0, -6))],
      ['the same text', WRONG],
      ['nothing', declines],
    ])('a rewrite that gives %s leaves the passage as it is', async (_, reply) => {
      model.script = editor({ mend: () => reply });
      const { answers, texts } = await run('re3', { settings: SMALL });
      expect([answers, texts('edit')]).toEqual([[WRONG], [expect.stringContaining('the passage stands')]]);
    });

    test('another wording of a fact is not rewritten', async () => {
      model.script = editor({ contradicts: () => 'No.' });
      const { answers, calls } = await run('re3', { settings: SMALL });
      expect([answers, counts(calls).contradicts, counts(calls).mend]).toEqual([[WRONG], 1, undefined]);
    });
  });

  test('an ending that is cut goes on, three times at most, and half sentences are dropped', async () => {
    model.script = writer({ draft: () => 'It docked.', ending: () => cuts('It left. Then the') });
    const { answers, texts } = await run('re3', { settings: { ...SMALL, endings: 3 } });
    expect(answers).toEqual(['It docked.\n\nIt left.\n\nIt left.\n\nIt left.']);
    expect(texts('note')).toEqual(['The ending was cut at its limit of tokens.']);
  });

  test.each([
    ['plan', { draft: 2, relevance: 4, coherence: 2, facts: 2 }],
    ['rewrite', { setting: 1, characters: 1, outline: 1, draft: 2, summary: 1, facts: 3 }],
    ['edit', { setting: 1, characters: 1, outline: 1, draft: 2, summary: 1, relevance: 4, coherence: 2 }],
  ])('%s=off leaves out that stage alone', async (stage, expected) => {
    model.script = writer();
    const { texts, calls } = await run('re3', { settings: { ...SMALL, passages: 2, candidates: 2, [stage]: 'off' } });
    expect(counts(calls)).toEqual(expected);
    expect(at(calls, 'draft')[0].body.n).toBe(stage === 'rewrite' ? undefined : 2);
    expect(texts('method')).toEqual([`Re3-style, ${stage}=off`]);
  });

  test('a cap stops it, and it then goes on to the same story without repeating a call', async () => {
    model.script = writer();
    const settings = { ...SMALL, passages: 2, candidates: 2, endings: 1 };
    const whole = await run('re3', { settings });
    const all = model.requests.splice(0).length;
    const cache = memoryCache();
    await expect(run('re3', { settings, client: { cache, maxCalls: 9 } })).rejects.toMatchObject({ code: 'cap' });
    expect(model.requests).toHaveLength(9);
    expect((await run('re3', { settings, client: { cache } })).trace).toEqual(whole.trace);
    expect(model.requests).toHaveLength(all);
  });

  test('sizes that no run could hold are refused before any call', async () => {
    await expect(run('re3', { settings: { tokens: 1000 } })).rejects.toThrow('a story of 15000 tokens');
    expect(model.requests).toEqual([]);
  });
});

describe('rolling', () => {
  test('it continues from the last text that fits, as re3 does with all three stages off', async () => {
    model.script = writer();
    const { answers, texts, calls } = await run('rolling', { settings: { window: 16 } });
    expect([counts(calls), texts('method')]).toEqual([{ draft: 12, ending: 1 }, ['rolling']]);
    expect(asked(calls[11]).match(/<\w+>/g)).toEqual(['<premise>', '<story>']);
    expect(tag(calls[11], 'story')).toBe('8 passed.\n\nScene 9 passed.\n\nScene 10 passed.\n\nScene 11 passed.');
    const ablated = await run('re3', { settings: { window: 16, plan: 'off', rewrite: 'off', edit: 'off' } });
    expect(ablated.calls.map(({ body }) => body)).toEqual(calls.map(({ body }) => body));
    expect(ablated.answers).toEqual(answers);
  });

  test('what the model copies of its prompt stays out of the story', async () => {
    const copy = `<premise>\n${PREMISE}\n</premise>\n<story>\nIt docked. Gulls rose.\n</story>`;
    model.script = inTurn('It docked.', copy, cuts('<premise>\nA ferry'));
    expect((await run('rolling', { settings: { points: 1, passages: 2 } })).answers).toEqual([
      'It docked.\n\nGulls rose.',
    ]);
  });

  test('a model that writes nothing gives no story', async () => {
    model.answers('');
    const { responses, calls } = await run('rolling', { settings: { points: 1, passages: 2 } });
    expect([responses, calls.length]).toEqual([[], 2]);
  });
});

test.each([
  ['en', 'She said, "I know you." Then Jon’s dog barked: ‘We’re late, my dear.’', []],
  ['en', 'Part of the quay had gone. Here is where the boats lay.', []],
  ['en', 'We left at noon.', ['first or second person']],
  ['en', 'Far off, the tide was going out fast.', ['five words repeated']],
  ['en', 'He ran up the long hill. He ran up the long stair.', ['five words repeated']],
  ['en', 'Chapter 2\nRain fell.', ['heading or commentary']],
  ['en', 'Sure! Here is the next passage:\nRain fell.', ['heading or commentary']],
  ['fr', '« Je te suis », dit-elle au rendez-vous.\n— Vous mentez, dit le maçon. Même la mer se tait.', []],
  ['fr', 'J’ai vu le bac.', ['first or second person']],
  ['fr', 'Voici la suite :\nIl plut.', ['heading or commentary']],
] as const)('in %s, the faults of %j are %j', (language, passage, faults) => {
  expect(faultsOf(passage, 'The tide was going out.', language).map(({ en }) => en)).toEqual(faults);
});
