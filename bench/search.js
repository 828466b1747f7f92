// Usage: node bench/search.js [--documents N] [--questions N]
import { createReadStream, openAsBlob, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import sqlite from 'node-sqlite3-wasm';
import { SearchIndex } from '../dist/src/search/index-file.js';
import { parseQuery } from '../dist/src/search/query.js';
import { anyOf, topMatches } from '../dist/src/search/ranking.js';
import { termsOf, tokensOf } from '../dist/src/search/terms.js';
import { corpusFile, generatedQuestions } from './lib/generated-corpus.js';
import { applyCampaign, percentile, withServer } from './lib/harness.js';

const { values } = parseArgs({
  options: { documents: { type: 'string', default: '55730' }, questions: { type: 'string', default: '60' } },
});
const documents = Number(values.documents);
const corpus = corpusFile({ documents });
const questions = generatedQuestions(Number(values.questions));
const TASK = '/api/campaigns/bench/tasks/main';
const TOP = 100;

const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

const peakMemory = ({ pid }) => megabytes(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] * 1024);

function timed(times, work) {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

/** SQLite's own tokenizer, no stemming, one transaction. Reading the file is not counted. */
async function bareIndexing(path) {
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

async function importCorpus(server) {
  const { url, token, admin } = server;
  const campaign = { format: 1, id: 'bench', language: 'fr', tasks: [{ id: 'main', questions: 'questions.tsv' }] };
  await applyCampaign(server, {
    'campaign.yaml': JSON.stringify(campaign),
    'questions.tsv': 'id\ttype\ttext\nQ1\tfactual\tQui ?\n',
  });
  const body = new FormData();
  body.set('file', await openAsBlob(corpus), 'corpus.jsonl');
  // With redirects refused, fetch keeps no copy of the body.
  const options = { method: 'POST', body, headers: { authorization: `Bearer ${token}` }, redirect: 'error' };
  const reply = await (await fetch(`${url}${TASK}/corpus/file`, options)).json();
  if (!reply.job) throw new Error(`The upload was refused: ${JSON.stringify(reply)}`);
  for (;;) {
    const job = await admin.call('GET', `/api/jobs/${reply.job}`);
    if (job.state === 'failed') throw new Error(`The import failed: ${JSON.stringify(job)}`);
    if ((await admin.call('GET', `${TASK}/corpus/preview`)).documentCount > 0) return;
    await sleep(100);
  }
}

const searchThroughApi = ({ admin }, q) =>
  admin.call('GET', `${TASK}/corpus/search?${new URLSearchParams({ q, limit: TOP })}`);

/** The ways take turns on each question. The fast one goes first, so that it gains nothing from the others' reads. */
function compareQueries(path) {
  const index = SearchIndex.open(path);
  const counter = new sqlite.Database(path, { readOnly: true });
  const matching = (expression) => counter.get('SELECT count(*) AS n FROM terms(?)', [expression]).n;
  const times = { fast: [], plain: [], exhaustive: [] };
  const counts = { kept: 0, expected: 0, scored: 0, matching: 0 };
  const counting = {
    documentCount: index.documentCount,
    documentFrequency: (term) => index.documentFrequency(term),
    best: (expression, limit) => ((counts.scored += matching(expression)), index.best(expression, limit)),
  };
  for (const question of questions) {
    timed(times.fast, () => index.search(question, TOP));
    timed(times.plain, () => index.best(anyOf(tokensOf(question, 'fr').map(({ term }) => term)), TOP));
    const keywords = anyOf([...new Set(termsOf(question, 'fr'))]);
    const exhaustive = timed(times.exhaustive, () => index.best(keywords, TOP));
    const found = new Set(topMatches(counting, parseQuery(question, 'fr'), TOP).map(({ row }) => row));
    counts.kept += exhaustive.filter(({ row }) => found.has(row)).length;
    counts.expected += exhaustive.length;
    counts.matching += matching(keywords);
  }
  counter.close();
  index.close();
  return { times, counts };
}

await withServer(async (server) => {
  console.log(`${documents} documents, ${megabytes(statSync(corpus).size)}, ${questions.length} questions`);
  const bare = await bareIndexing(join(server.folder, 'bare.sqlite'));
  await importCorpus(server);
  const imported = peakMemory(server);
  const start = performance.now();
  while ((await searchThroughApi(server, '')).indexing);
  const indexing = performance.now() - start;
  const indexed = peakMemory(server);
  const folder = join(server.folder, 'data', 'search');
  const path = join(folder, readdirSync(folder)[0]);
  console.log(
    `Indexing: ${seconds(indexing)}; bare FTS5 ${seconds(bare.time)}; ratio ${(indexing / bare.time).toFixed(2)} (target 1.5)`,
  );
  console.log(`Index: ${megabytes(statSync(path).size)}; bare FTS5 ${megabytes(bare.size)}`);

  const api = [];
  for (const question of questions) {
    const asked = performance.now();
    await searchThroughApi(server, question);
    api.push(performance.now() - asked);
  }
  console.log(
    `Peak memory of the server: ${imported} after the import, ${indexed} after indexing, ` +
      `${peakMemory(server)} after searching (target 512 MB)`,
  );

  const { times, counts } = compareQueries(path);
  const row = (all) => ({
    'p50, ms': Math.round(percentile(all, 0.5)),
    'p95, ms': Math.round(percentile(all, 0.95)),
    'p95 against the plain OR': Number((percentile(all, 0.95) / percentile(times.plain, 0.95)).toFixed(2)),
  });
  console.table({
    'plain OR of all the words': row(times.plain),
    'OR without stop words': row(times.exhaustive),
    'top 100 (target 0.33)': row(times.fast),
    'through the API, with 100 snippets': row(api),
  });
  console.log(
    `Against the OR without stop words: ${percent(counts.scored, counts.matching)} as many documents scored, ` +
      `${percent(counts.kept, counts.expected)} of its top 100 kept`,
  );
});
