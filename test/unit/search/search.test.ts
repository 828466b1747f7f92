import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import sqlite from 'node-sqlite3-wasm';
import { buildIndex, SearchIndex } from '../../../src/search/index-file.js';
import { parseQuery } from '../../../src/search/query.js';
import { anyOf } from '../../../src/search/ranking.js';
import { snippetOf } from '../../../src/search/snippet.js';
import { TermEncoder } from '../../../src/search/term-encoder.js';
import { termsOf, tokensOf } from '../../../src/search/terms.js';
import { describeWithData, sharedData } from '../../support/shared-data.js';

const folder = mkdtempSync(join(tmpdir(), 'palmares-search-'));
const opened: SearchIndex[] = [];
afterAll(() => {
  for (const index of opened) index.close();
  rmSync(folder, { recursive: true });
});

async function indexOf(texts: (string | { title: string; text: string })[]) {
  const path = join(folder, `index-${opened.length}`);
  const documents = texts.map((one, at) => ({
    id: `${at}`,
    ...(typeof one === 'string' ? { title: null, text: one } : one),
  }));
  await buildIndex(path, 'fr', documents);
  opened.push(SearchIndex.open(path));
  return opened.at(-1);
}
const idsOf = (index: SearchIndex, query: string, limit = 10) => index.search(query, limit).map(({ id }) => Number(id));

test.each([
  ['fr', "l'université", 'Universites'],
  ['fr', 'qu’Élisabeth', 'elisabeth'],
  ['fr', 'décédées', 'decede'],
  ['fr', 'e\u0301le\u0300ve', 'élèves'],
  ['fr', 'chevaux', 'cheval'],
  ['fr', 'lois', 'loi'],
  ['fr', 'bijoux', 'bijou'],
  ['fr', 'naquit', 'né'],
  ['fr', 'meurt', 'morte'],
  ['fr', 'jeux', 'jeu'],
  ['fr', 'travaux', 'travail'],
  ['fr', 'petits', 'petite'],
  ['fr', 'français', 'françaises'],
  ['fr', 'Œuvres', 'oeuvre'],
  ['fr', 'première', 'premiers'],
  ['fr', 'né', 'née'],
  ['en', "the city's", 'cities'],
  ['en', 'running', 'runs'],
  ['en', 'café', 'cafes'],
] as const)('in %s, "%s" and "%s" are one term', (language, one, other) => {
  expect(termsOf(one, language)).toHaveLength(1);
  expect(termsOf(one, language)).toEqual(termsOf(other, language));
});

test('a word is not taken for the stop word that it resembles', () => {
  expect(termsOf('né', 'fr')).not.toEqual(termsOf('ne', 'fr'));
});

test('the index gets the terms that a query gets', () => {
  const encoder = new TermEncoder('fr');
  const unit = fc.oneof(
    fc.constantFrom(..."aeés \u0301'ﷺœ"),
    fc.integer({ min: 0, max: 0xd7ff }).map((code) => String.fromCharCode(code)),
  );
  const long = `${'anticonstitutionnellement'.repeat(2)} chevaux `.repeat(3000);
  for (const text of [...fc.sample(fc.string({ unit, maxLength: 80, size: 'max' }), { seed: 1, numRuns: 300 }), long]) {
    const expected = tokensOf(text, 'fr').map(({ term }) => `${term} `);
    expect(Buffer.from(encoder.encode(text)).toString()).toBe(expected.join(''));
  }
});

test('a phrase is required, stop words included; other words rank; a title counts more', async () => {
  const index = await indexOf([
    'Le roi de France chasse.',
    'Un roi en France chasse.',
    'Les rois de France dorment.',
    { title: 'Forêt', text: 'Un lieu calme.' },
    { title: 'Lieu', text: 'Une forêt calme.' },
    'Il est là.',
  ]);
  expect(idsOf(index, '"roi de France" dorment')).toEqual([2, 0]);
  expect(idsOf(index, '“France de roi”')).toEqual([]);
  expect(idsOf(index, 'lieu')).toEqual([4, 3]);
  expect(idsOf(index, 'Il est en forêt')).toEqual([3, 4]);
  expect(idsOf(index, 'il est')).toEqual([5]);
  expect(index.documentFrequency('roi')).toBe(3);
});

test('any text can be searched, finds itself, and has its marks inside its snippet', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('"', '«', '»', ' OR ', 'NEAR(', '*', ':', 'roi '),
  );
  const texts = fc
    .sample(fc.array(piece, { maxLength: 60, size: 'max' }), { seed: 1, numRuns: 150 })
    .map((all) => all.join(''));
  const index = await indexOf(texts);
  for (const [at, text] of texts.entries()) {
    expect(idsOf(index, text, texts.length).includes(at)).toBe(/[\p{L}\p{N}]/u.test(text));
    const snippet = snippetOf(text, parseQuery(text, 'fr'), 'fr');
    const bounds = [0, ...snippet.marks.flatMap(({ start, end }) => [start, end]), snippet.text.length];
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  }
});

test('a snippet shows where most of the query is, in whole words', () => {
  const filler = 'bavardage '.repeat(60);
  const text = `Hugo ${filler}Victor Hugo est né à Besançon. ${filler}`;
  const snippet = snippetOf(text, parseQuery('"Victor Hugo" à besancon, Hugo', 'fr'), 'fr');
  expect(snippet.text).toMatch(/^… (bavardage )+Victor Hugo est né à Besançon\. (bavardage )+…$/);
  expect(snippet.text.length).toBeLessThan(250);
  expect(snippet.marks.map(({ start, end }) => snippet.text.slice(start, end))).toEqual(['Victor Hugo', 'Besançon']);
});

test('a build that fails leaves nothing, and an index of another version is refused', async () => {
  const path = join(folder, 'failed');
  function* failing() {
    yield { id: 'a', title: null, text: 'mot' };
    throw new Error('cut short');
  }
  await expect(buildIndex(path, 'fr', failing())).rejects.toThrow('cut short');
  expect(readdirSync(folder).filter((name) => name.startsWith('failed'))).toEqual([]);

  await buildIndex(path, 'fr', []);
  const database = new sqlite.Database(path);
  database.exec('PRAGMA user_version = 0');
  database.close();
  expect(() => SearchIndex.open(path)).toThrow(/not a search index of version/);
});

test('pruning gives the ranking that scoring every document gives', async () => {
  const word = fc.tuple(fc.nat(39), fc.nat(39)).map((ranks) => `w${Math.min(...ranks)}`);
  const sample = (maxLength: number, numRuns: number) =>
    fc.sample(fc.array(word, { minLength: 1, maxLength, size: 'max' }), { seed: maxLength, numRuns });
  const index = await indexOf(sample(16, 400).map((words) => words.join(' ')));
  for (const [at, words] of sample(7, 200).entries()) {
    const limit = [1, 5, 100][at % 3];
    const scores = (ranking: { score: number }[]) => ranking.map(({ score }) => score.toFixed(4));
    expect(scores(index.search(words.join(' '), limit))).toEqual(scores(index.best(anyOf([...new Set(words)]), limit)));
  }
});

describeWithData('piaf')('PIAF', () => {
  test('the right paragraph is in the top 5 for 88% of the questions, most of them pruned', async () => {
    const { data } = JSON.parse(readFileSync(sharedData('piaf/piaf-v1.0.json'), 'utf8'));
    const paragraphs = data.flatMap(({ title, paragraphs }) => paragraphs.map((one) => ({ title, ...one })));
    const index = await indexOf(paragraphs.map(({ title, context }) => ({ title, text: context })));
    // A search that prunes nothing ends with a pass on its commonest term.
    const best = index.best.bind(index);
    let lastLeaders = '';
    index.best = (expression, limit) => (([lastLeaders] = expression.split(' AND ')), best(expression, limit));

    let questions = 0;
    let found = 0;
    let pruned = 0;
    for (const [at, { qas }] of paragraphs.entries()) {
      for (const { question } of qas) {
        questions++;
        if (idsOf(index, question, 5).includes(at)) found++;
        const { phrases, terms } = parseQuery(question, 'fr');
        const most = Math.max(...terms.map((term) => index.documentFrequency(term)));
        const commonest = terms.filter((term) => index.documentFrequency(term) === most);
        if (phrases.length === 0 && !commonest.some((term) => lastLeaders.includes(`"${term}"`))) pruned++;
      }
    }
    expect(questions).toBe(3835);
    expect(found / questions).toBeGreaterThanOrEqual(0.88);
    expect(pruned / questions).toBeGreaterThan(0.5);
  });
});
