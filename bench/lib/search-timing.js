import { createReadStream, rmSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import sqlite from 'node-sqlite3-wasm';
import { SearchIndex } from '../../dist/src/search/index-file.js';
import { parseQuery } from '../../dist/src/search/query.js';
import { anyOf, topMatches } from '../../dist/src/search/ranking.js';
import { termsOf, tokensOf } from '../../dist/src/search/terms.js';

export const TOP = 100;

function timed(times, work) {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

/** SQLite's own tokenizer, no stemming, one transaction. Reading the file is not counted. */
export async function bareIndexing(path, corpus) {
  const database = new sqlite.Database(path);
  database.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
    CREATE VIRTUAL TABLE bare USING fts5(title, text, content = '', tokenize = 'unicode61 remove_diacritics 2'); BEGIN`);
  const insert = database.prepare('INSERT INTO bare VALUES (?, ?)');
  const times = [];
  for await (const line of createInterface({ input: createReadStream(corpus) })) {
    const { title, text } = JSON.parse(line);
    timed(times, () => insert.run([title, text]));
  }
  timed(times, () => database.exec('COMMIT'));
  insert.finalize();
  database.close();
  const { size } = statSync(path);
  rmSync(path);
  return { time: times.reduce((sum, time) => sum + time), size };
}

/** The ways take turns on each question. The fast one goes first, so that it gains nothing from the others' reads. */
export function compareQueries(path, questions) {
  const index = SearchIndex.open(path);
  const times = { fast: [], plain: [], exhaustive: [] };
  const counts = { kept: 0, expected: 0 };
  for (const question of questions) {
    timed(times.fast, () => index.search(question, TOP));
    timed(times.plain, () => index.best(anyOf(tokensOf(question, 'fr').map(({ term }) => term)), TOP));
    const keywords = anyOf([...new Set(termsOf(question, 'fr'))]);
    const exhaustive = timed(times.exhaustive, () => index.best(keywords, TOP));
    const found = new Set(topMatches(index, parseQuery(question, 'fr'), TOP).map(({ row }) => row));
    counts.kept += exhaustive.filter(({ row }) => found.has(row)).length;
    counts.expected += exhaustive.length;
  }
  index.close();
  return { times, counts };
}
