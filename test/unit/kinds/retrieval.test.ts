import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { blankQuestion } from '../../../src/evaluation/model.js';
import { bufferSource } from '../../../src/formats/source.js';
import { kindOf, scoresOf, valuesOf } from '../../../src/kinds/index.js';
import { runLines } from '../../../src/kinds/retrieval/trec-files.js';
import { checkSettings } from '../../../src/kinds/settings.js';
import { near, setupFor } from './helpers.js';

const kind = kindOf('retrieval');
const questions = ['t1', 't2', 't3', 't 4'].map(blankQuestion);
const pooled = (depth: number) => ({ ...setupFor('retrieval', { depth }), hasDocuments: true });
const codesOf = ({ problems }) =>
  problems.filter(({ code }) => code !== 'unanswered-questions').map(({ code, line }) => `${code}:${line}`);

function check(text: string, corpus?: string[], setup = setupFor('retrieval')) {
  const documents = corpus ? async () => new Map(corpus.map((id) => [id, ''])) : null;
  return kind.checkRun(bufferSource('run', text), { setup, questions, documents });
}

function read(text: string, source = {}) {
  const context = { setup: setupFor('retrieval'), questions, runs: [], responsesOf: () => [] };
  return kind.itemType.table.read({ ...bufferSource('qrels', text), ...source }, context);
}

function scored(setup, runs, judgments) {
  const judged = kind.judge({ setup, questions, runs, judgments });
  return scoresOf('retrieval', JSON.parse(JSON.stringify(valuesOf('retrieval', judged, setup))), setup);
}

const byMeasure = ({ scores }) => Object.fromEntries(scores.map((score) => [score.measure, score]));

function runOf(id: string, rankings: string[][], more = {}) {
  const blank = { nil: false, answer: null, passage: null, score: null };
  const responses = rankings.flatMap((documents, at) =>
    documents.map((document, place) => ({ ...blank, question: questions[at].id, rank: place + 1, document })),
  );
  return { id, responses, ...more };
}

function verdict(question: string, document: string, grade: number, more = {}) {
  const item = { question, scale: 'relevance', answer: null, document, part: null, wording: null };
  return { item, judge: null, role: 'verdict', grade: String(grade), evidence: null, ...more };
}

describe('a run', () => {
  test.each([
    ['TREC’s layout, by score then by falling id', 't1 Q0 a 1 2 x\nt1 Q0 c 2 1 x\nt1 Q0 b 3 2 x\n', 'b a c'],
    ['a table with scores, in the same way', 'qid,docid,score\nt1,a,2\nt1,c,1\nt1,b,2\n', 'b a c'],
    ['a table with ranks, whatever its scores', 'question\tdocument\trank\tscore\nt1\ta\t7\t9\nt1\tb\t2\t1\n', 'b a'],
    ['a table with neither', 'question;document\nt1;c\nt1;a\n', 'c a'],
    [
      'JSON Lines',
      '{"query_id": "t1", "doc_id": "a", "score": 1}\n{"query_id": "t1", "doc_id": "b", "score": 3}',
      'b a',
    ],
  ])('is ranked from %s', async (_, text, order) => {
    const { responses } = await check(text);
    const ranked = responses.toSorted((a, b) => a.rank - b.rank).map(({ rank, document }) => [rank, document]);
    expect(ranked).toEqual(order.split(' ').map((id, at) => [at + 1, id]));
  });

  test.each([
    ['t1 Q0 a 1 2 x\nt9 Q0 a 1 2 x\nt9 Q0 b 2 1 x\n', ['unknown-question:2']],
    ['t1 Q0 a 1 3 x\nt1 Q0 b 2 2 x\nt1 Q0 a 3 1 x\n', ['document-twice:3']],
    ['question\tdocument\nt1\ta\nt2\ta\nt1\ta\n', ['document-twice:4']],
    ['t1 Q0 a 1 2 x\nt1 Q0 z 2 1 x\n', ['unknown-ranked-document:2']],
    ['t1 Q0 a 1 2 x\nt1 Q0 b 2 high x\nt1 Q0 c 3\n', ['invalid-document-score:2', 'invalid-ranking-line:3']],
    ['question\tdocument\tscore\nt1\ta\t\n', ['missing-value:2']],
    ['question\tanswer\nt1\ta\n', ['missing-column:1', 'unknown-column:1']],
    ['t1 0 a 1\n', ['invalid-ranking-line:1']],
  ])('is refused by line: %j', async (text, codes) => {
    const checked = await check(text, ['a', 'b', 'c']);
    expect([codesOf(checked).sort(), checked.responses]).toEqual([codes, []]);
  });

  test('takes 1,000 documents a question, and no more', async () => {
    const lines = Array.from({ length: 1001 }, (_, at) => `t1 Q0 d${at} ${at + 1} ${-at} x\n`);
    expect((await check(lines.slice(0, 1000).join(''))).responses).toHaveLength(1000);
    expect(codesOf(await check(lines.join('')))).toEqual(['too-many-answers:1001']);
  });

  test('meets its qrels where ids have spaces, or a %20 of their own', async () => {
    const { responses } = await check('t%204 Q0 a%20b 1 2 x\nt%204 Q0 c%20d 2 1 x\n', ['a b', 'c%20d']);
    expect(responses.map(({ document }) => document)).toEqual(['a b', 'c%20d']);
    const { judgments } = await read('t%204 0 a%20b 1\nt%204 0 c%20d 1\n');
    expect(byMeasure(scored(pooled(10), [{ id: 'r', responses }], judgments).runs[0]).map.value).toBe(1);
  });

  test('is written with its own scores only if trec_eval would keep its order', () => {
    const written = (...scores: (number | null)[]) => {
      const { responses } = runOf('r', [['a', 'b']]);
      const given = responses.map((response, at) => ({ ...response, score: scores[at] }));
      return runLines('t1', given, 'r');
    };
    expect(written(0.9, 0.5)).toBe('t1 Q0 a 1 0.9 r\nt1 Q0 b 2 0.5 r\n');
    for (const second of [0.9, 7, null]) expect(written(0.9, second)).toBe('t1 Q0 a 1 2 r\nt1 Q0 b 2 1 r\n');
  });
});

describe('judgments', () => {
  test.each([
    ['qrels', '# round 1\nt1 0 a -2\nt1 4.5 b 4\n'],
    ['qrels with tabs', 't1\tQ0\ta\t-2\r\nt1\tQ0\tb\t4\r\n'],
    ['BEIR’s table', 'query-id\tcorpus-id\tscore\nt1\ta\t-2\nt1\tb\t4\n'],
  ])('from %s are verdicts, with any whole grade', async (_, text) => {
    expect(await read(text)).toEqual({
      judgments: [verdict('t1', 'a', -2), verdict('t1', 'b', 4)],
      modelLabels: [],
      problems: [],
    });
  });

  test.each([
    ['t1 0 a 1\nt1 0 b 0.5\nt1 0 a 0\nt9 0 a 1\n', ['invalid-qrels-line:2', 'document-twice:3', 'unknown-question:4']],
    ['t1 Q0 a 1 2.5 run\n', ['invalid-qrels-line:1']],
    ['question,document,judge,label\nt1,a,judge-1,Très pertinent\nt1,b,judge-1,4\n', ['invalid-choice:3']],
  ])('are refused by line: %j', async (text, codes) => {
    expect(codesOf(await read(text))).toEqual(codes);
  });

  test('that Palmares wrote open again once the scale has lost their grade', async () => {
    const stored = { name: 'tasks/main/judgments.jsonl', inCampaignFolder: true };
    const { judgments } = await read('{"question":"t1","document":"a","judge":"judge-1","label":"4"}\n', stored);
    expect(judgments).toMatchObject([{ role: 'judge', grade: '4' }]);
  });

  test('are on the organizer’s grades', () => {
    const [{ categories }] = kind.itemType.scales(setupFor('retrieval', { grades: 'Off topic, On topic' }).rules);
    expect(categories.map(({ number, title }) => `${number} ${title.fr}`)).toEqual(['0 Off topic', '1 On topic']);
    for (const grades of ['One', 'Same, Same']) expect(checkSettings(kind, { grades }).faults).toHaveLength(1);
  });
});

describe('scores', () => {
  test('cover the topics of the qrels: one with nothing relevant counts 0, one with no line is left out', async () => {
    const { judgments } = await read('t1 0 d1 2\nt1 0 d2 0\nt1 0 d3 1\nt1 0 d4 1\nt2 0 d5 1\nt3 0 d6 0\n');
    const run = runOf('r', [['d2', 'd1', 'd9', 'd3'], [], ['d6'], ['d1']]);
    const { runs, notices } = scored(setupFor('retrieval'), [run], judgments);
    // The figures are trec_eval's.
    const expected = { map: 0.1111, mrr: 0.16667, 'ndcg@10': 0.1802, 'recall@100': 0.2222 };
    for (const [measure, value] of Object.entries(expected)) {
      const settled = { value: near(value), upper: near(value), provisional: false };
      expect(byMeasure(runs[0])[measure]).toMatchObject({ ...settled, questions: 3, judgedShare: 4 / 5 });
    }
    expect(notices.map(({ code }) => code)).toEqual(['no-judged-document', 'no-relevant-document']);
  });

  test('fall when a rival’s document is found relevant, and are provisional until then', () => {
    const runs = [runOf('ours', [['a']]), runOf('theirs', [['b']])];
    const mapWith = (...more) => byMeasure(scored(pooled(1), runs, [verdict('t1', 'a', 1), ...more]).runs[0]).map;
    expect(mapWith()).toMatchObject({ value: 1, provisional: true });
    expect(mapWith(verdict('t1', 'b', 1))).toMatchObject({ value: 0.5, provisional: false });
  });

  test('are not held open by a later or a disqualified run, nor moved by what was judged for a later one', () => {
    const others = [runOf('later', [['b', 'c']], { later: true }), runOf('out', [['d']], { disqualified: true })];
    const judgments = [verdict('t1', 'a', 1), verdict('t1', 'b', 1, { later: true })];
    const { runs } = scored(pooled(2), [runOf('ours', [['a']]), ...others], judgments);
    expect(runs.map((run) => byMeasure(run).map)).toMatchObject([
      { value: 1, provisional: false },
      { value: 0.5, provisional: true },
      { value: 0, provisional: true },
    ]);
  });

  const DOCUMENTS = [...'abcdef'];
  const DEPTH = 2;
  const PAIRS = questions.slice(0, 2).flatMap(({ id }) => DOCUMENTS.map((document) => [id, document]));
  const forEachPair = (one) => fc.array(one, { minLength: PAIRS.length, maxLength: PAIRS.length });
  const ranking = fc.shuffledSubarray(DOCUMENTS);
  const cases = fc
    .record({
      rankings: fc.array(fc.tuple(ranking, ranking), { minLength: 1, maxLength: 3 }),
      grades: forEachPair(fc.constantFrom(0, 0, 0, 1, 3)),
      isGiven: forEachPair(fc.constantFrom(true, true, false)),
    })
    .map(({ rankings, grades, isGiven }) => {
      const runs = rankings.map((own, at) => runOf(`run-${at}`, own));
      const pool = runs.flatMap(({ responses }) => responses.filter(({ rank }) => rank <= DEPTH));
      const isPooled = ({ item }) =>
        pool.some((one) => one.question === item.question && one.document === item.document);
      const all = PAIRS.map(([question, document], at) => verdict(question, document, grades[at]));
      const now = all.filter((_, at) => isGiven[at]);
      return { runs, now, atLast: all.filter((one) => now.includes(one) || isPooled(one)) };
    });
  const SEEDED = { seed: 16, numRuns: 300 };

  test('end within their range unless they are provisional, and are final once the pool alone is judged', () => {
    const property = fc.property(cases, ({ runs, now, atLast }) => {
      const [early, final] = [now, atLast].map((given) =>
        scored(pooled(DEPTH), runs, given).runs.flatMap((run) => run.scores),
      );
      for (const [at, last] of final.entries()) {
        expect([last.provisional, last.upper]).toEqual([false, last.value]);
        const { value, upper, provisional, measure } = early[at];
        if (measure === 'mrr') expect(provisional).toBe(false);
        if (!provisional) expect(value <= last.value && last.value <= upper).toBe(true);
      }
    });
    fc.assert(property, SEEDED);
  });

  test('are the same when the runs are judged one by one', () => {
    const property = fc.property(cases, ({ runs, now }) => {
      const input = { setup: pooled(DEPTH), questions, runs, judgments: now };
      let before = kind.judge({ ...input, runs: [] }).questions;
      for (const run of runs) before = kind.judge({ ...input, runs: [run], before }).questions;
      expect(before).toEqual(kind.judge(input).questions);
    });
    fc.assert(property, { ...SEEDED, numRuns: 60 });
  });
});
