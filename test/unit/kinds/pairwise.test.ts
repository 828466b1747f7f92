import { readFile } from 'node:fs/promises';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { bufferSource } from '../../../src/formats/source.js';
import { kindOf } from '../../../src/kinds/index.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';
import { evaluate, near, setupFor } from './helpers.js';

/** An item is two runs, then each judge's vote: a run's name, both or neither. Every other item is shown turned round. */
function evaluateItems(items: string[], more = (_judge: number) => ({})) {
  const votes = items.flatMap((item, at) => {
    const [x, y, ...cast] = item.split(' ');
    const [a, b] = at % 2 ? [y, x] : [x, y];
    return cast.map((vote, judge) => ({
      question: `Q${at}`,
      run_a: a,
      run_b: b,
      criterion: 'good',
      judge,
      choice: { [a]: 'a', [b]: 'b' }[vote] ?? vote,
      ...more(judge),
    }));
  });
  const questions = items.map((_, at) => ({ id: `Q${at}`, text: '?' }));
  const names = new Set(items.flatMap((item) => item.split(' ', 2)));
  const runs = Object.fromEntries(
    [...names].map((name) => [name, questions.map(({ id }) => ({ question: id, answer: 'text' }))]),
  );
  return evaluate('pairwise', { questions, runs, votes });
}

const games = (x: string, y: string, won: number, lost: number) => [
  ...Array(won).fill(`${x} ${y} ${x}`),
  ...Array(lost).fill(`${x} ${y} ${y}`),
];

test('approval, win rate, majority and significance', async () => {
  const { value, table } = await evaluateItems(
    ['X X both', 'X Y X', 'X both X', 'Y both neither', 'X X X'].map((votes) => `X Y ${votes}`),
  );
  const of = (run: string, measure: string) => value(run, measure, 'criterion=good');
  expect([of('X', 'approval'), of('Y', 'approval'), of('X', 'win_rate'), of('X', 'majority_approval')]).toEqual(
    [0.8, 0.3333, 0.7333, 0.8].map(near),
  );
  expect(table('majority')).toEqual([['X', 'Y', 'good', 5, 0.8, 0, 0, 0, 0.2]]);
  expect(table('head-to-head')[0].slice(-2)).toEqual([0.1875, 0.1875]);
});

test('problems are averaged over a text’s judges', async () => {
  const { value, table } = await evaluateItems(['X Y X X X'], (judge) => ({
    problems_a: ['confusing', 'none', 'confusing|repetitive|disfluent'][judge],
  }));
  expect([value('X', 'problems'), value('Y', 'problems')]).toEqual([near(1.3333), null]);
  expect(table('problems')).toEqual([['X', 0, 0, 2 / 3, 1 / 3, 1 / 3]]);
});

describe('Bradley-Terry', () => {
  test('gives log strengths, each inside its interval', async () => {
    const { value, table } = await evaluateItems([
      ...games('X', 'Y', 7, 3),
      ...games('X', 'Z', 8, 2),
      ...games('Y', 'Z', 6, 4),
    ]);
    const [x, y, z] = ['X', 'Y', 'Z'].map((run) => value(run, 'strength', 'criterion=good'));
    expect([x, y, z, 1 / (1 + Math.exp(y - x))]).toEqual([0.7406, -0.1491, -0.5915, 0.7088].map(near));
    expect(table('strength').map(([, , strength, from, to]) => from < strength - 0.3 && to > strength + 0.3)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('adds half a vote each way when a run never wins, and says so', async () => {
    const { value, table } = await evaluateItems(games('X', 'Y', 3, 0));
    expect([value('X', 'strength'), value('Y', 'strength')]).toEqual([0.973, -0.973].map(near));
    expect(table('strength')[0].at(-1)).toBe('half a vote added each way');
  });

  test('gives nothing when the pairs do not connect the runs', async () => {
    expect(
      (await evaluateItems([...games('W', 'X', 2, 1), ...games('Y', 'Z', 2, 1)])).value('X', 'strength'),
    ).toBeNull();
  });
});

test('judges who always choose the first text show in the check for position', async () => {
  const { table, value } = await evaluateItems(Array.from({ length: 10 }, (_, at) => (at % 2 ? 'X Y Y Y' : 'X Y X X')));
  expect([value('X', 'win_rate'), ...table('judges')[0].slice(-2)]).toEqual([0.5, 1, 2 / 2 ** 10]);
});

describe('the plan', () => {
  const planOf = (runs: number, prompts: number, settings = {}, ballots = []) => {
    const questions = Array.from({ length: prompts }, (_, at) => ({ id: `Q${at}`, withdrawn: null }));
    const responses = questions.map(({ id }) => ({ question: id, answer: 'text' }));
    const all = Array.from({ length: runs }, (_, at) => ({ id: `R${at}`, team: `Team ${at}`, responses }));
    return kindOf('pairwise').itemType.plan({ setup: setupFor('pairwise', settings), questions, runs: all }, ballots);
  };

  test('keeps to the budget, shares it evenly, and shows each run first as often as second', () => {
    const property = fc.property(
      fc.integer({ min: 2, max: 6 }),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 0, max: 80 }),
      (runs, prompts, budget) => {
        const plan = planOf(runs, prompts, { budget });
        const pairs = (runs * (runs - 1)) / 2;
        expect(plan).toHaveLength(Math.min(budget, pairs * prompts));
        expect(new Set(plan.map((one) => `${one.question} ${one.runs.toSorted()}`)).size).toBe(plan.length);
        for (const {
          runs: [a, b],
        } of plan) {
          const [forward, back] = [`${a},${b}`, `${b},${a}`].map(
            (order) => plan.filter((one) => String(one.runs) === order).length,
          );
          expect([Math.abs(forward - back) <= 1, Math.abs(forward + back - plan.length / pairs) < 1]).toEqual([
            true,
            true,
          ]);
        }
      },
    );
    fc.assert(property, { seed: 8, numRuns: 60 });
  });

  test('can set each run against a baseline alone', () => {
    const plan = planOf(4, 2, { pairing: 'baseline', baseline: 'team 2' });
    expect([plan.length, plan.every(({ runs }) => runs.includes('R2'))]).toEqual([6, true]);
  });

  test('keeps a ballot that has a vote, in its order, whatever the budget becomes', () => {
    const voted = { question: 'Q1', runs: ['R2', 'R0'], votes: [{ judge: 'j', answers: [] }] };
    expect(planOf(3, 4, { budget: 1 }, [voted])).toEqual([voted]);
  });
});

test('a text of 10,000 words is taken, and a longer one is refused with its line', async () => {
  const context = { setup: setupFor('pairwise'), questions: [{ id: 'Q', withdrawn: null }], documents: null };
  const check = (words: number) =>
    kindOf('pairwise').checkRun(
      bufferSource('run', `${JSON.stringify({ question: 'Q', answer: 'a word\n'.repeat(words / 2) })}\n`),
      context,
    );
  expect((await check(10_000)).problems).toEqual([]);
  expect((await check(10_002)).problems).toMatchObject([{ code: 'text-too-long', line: 1 }]);
});

describeWithData('pplm-pairwise')('PPLM', () => {
  test('the wins and the agreement are the published ones', async () => {
    const questions = [];
    const votes = [];
    const runs = { 0: [], 1: [], 2: [], 3: [] };
    for (const criterion of ['negative', 'positive']) {
      for (const [at, row] of parse(await readFile(sharedData(`pplm-pairwise/${criterion}.csv`)), {
        relax_column_count: true,
      }).entries()) {
        const code = row.map((cell) => /^\d+_(\d+)_(\d+)$/.exec(cell)).findLast(Boolean);
        if (!code) continue;
        const question = `${criterion}-${at}`;
        const a = Number(code[1]) % 4;
        const b = Number(code[2]) % 4;
        questions.push({ id: question, text: criterion });
        [a, b].forEach((run, side) => runs[run].push({ question, answer: row[side] }));
        votes.push(
          ...[2, 6, 10].map((judge) => ({ question, run_a: a, run_b: b, criterion, judge, choice: row[judge] })),
        );
      }
    }
    const { scoreOf, table } = await evaluate('pairwise', { questions, runs, votes });
    const wins = (subset: string) =>
      Object.keys(runs)
        .map((run) => scoreOf(run, 'majority_approval', subset))
        .map(({ value, questions: count }) => `${Math.round(value * count)}/${count}`)
        .join(' ');
    expect(['criterion=negative', 'criterion=positive', 'all'].map(wins)).toEqual([
      '47/135 51/135 74/135 98/135',
      '5/135 56/135 38/135 101/135',
      '52/270 107/270 112/270 199/270',
    ]);
    expect(table('judges').map((row) => row[3])).toEqual([0.718549, 0.540443].map((kappa) => expect.closeTo(kappa, 6)));
  });
});

describe('a table of votes', () => {
  const questions = [{ id: 'Q', text: 'A prompt' }];
  const runs = { X: [{ question: 'Q', answer: 'x' }], Y: [{ question: 'Q', answer: 'y' }] };
  const vote = (criterion: string, choice: string, more = {}) => ({
    question: 'Q',
    run_a: 'X',
    run_b: 'Y',
    criterion,
    choice,
    ...more,
  });

  test('counts every row when it names no judge, and one criterion however it is capitalised', async () => {
    const votes = [vote('coherent', 'a'), vote('Coherent', 'a'), vote('COHERENT.', 'a'), vote('coherent', 'b')];
    expect((await evaluate('pairwise', { questions, runs, votes })).value('X', 'win_rate', 'criterion=coherent')).toBe(
      3 / 4,
    );
  });

  test('is refused for a misspelt criterion, and draws a warning for a new one', async () => {
    const source = bufferSource(
      'votes',
      ['Coherant', 'funny', 'funny'].map((name) => `${JSON.stringify(vote(name, 'a'))}\n`).join(''),
    );
    const { problems } = await kindOf('pairwise').itemType.table.read(source, {
      setup: setupFor('pairwise'),
      questions,
      runs: ['X', 'Y'],
    });
    expect(problems.map(({ code, severity, line }) => [code, severity, line])).toEqual([
      ['misspelt-criterion', 'error', 1],
      ['other-criterion', 'warning', 2],
    ]);
  });

  test('does not hide a run that left prompts out', async () => {
    const files = {
      questions: [...questions, { id: 'R', text: 'Another' }],
      runs: { ...runs, X: [...runs.X, { question: 'R', answer: 'x' }] },
    };
    expect((await evaluate('pairwise', files)).scored.notices).toMatchObject([
      { message: { en: expect.stringContaining('1 to 2 prompts') } },
    ]);
  });
});
