// Uploads, stores, indexes, searches and downloads a generated corpus, and checks full runs against it and against a tenth of it.
// --documents N sets its size; --apply sends it in a campaign folder. The baseline needs psql; memory needs Linux.
import { execFile } from 'node:child_process';
import { createReadStream, createWriteStream } from 'node:fs';
import { copyFile, mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { corpusFile, generatedQuestions } from './lib/generated-corpus.js';
import { applyCampaign, CLI, memoryOf, percentile, seconds, sql, waitsDuring, withServer } from './lib/harness.js';
import { bareIndexing, compareQueries, TOP } from './lib/search-timing.js';

const { values } = parseArgs({
  options: { documents: { type: 'string', default: '55730' }, apply: { type: 'boolean' } },
});
const documents = Number(values.documents);
const QUESTIONS = 600;
const RANKS = 5;
const RUNS = 3;
const LINES = QUESTIONS * RANKS;
const SEARCHES = 40;
const MEMORY_MB = 512;
const run = promisify(execFile);
const figures = [];

const rounded = (value) => Number(value.toPrecision(3));
function note(figure, value, baseline, base) {
  figures.push({
    figure,
    value: rounded(value),
    ...(base && { baseline, base: rounded(base), ratio: rounded(value / base) }),
  });
  console.error(Object.values(figures.at(-1)).join('  '));
}

const linesOf = (path) => createInterface({ input: createReadStream(path), crlfDelay: Infinity });

/** Runs a command, and returns its peak memory in MB. */
async function palmares({ url, token }, ...args) {
  const preload = new URL('lib/peak-memory.js', import.meta.url).href;
  const env = { PALMARES_URL: url, PALMARES_TOKEN: token };
  const { stderr } = await run(process.execPath, ['--import', preload, CLI, ...args], { env });
  return Number(stderr.trim().split('\n').at(-1)) / 1e6;
}

/** From a file already in COPY's format, into a table with the same columns and primary key, and no foreign key. */
async function bareCopy({ databaseUrl, folder }, corpus) {
  const path = join(folder, 'copy.tsv');
  await pipeline(
    async function* () {
      for await (const line of linesOf(corpus)) {
        const { id, title, text } = JSON.parse(line);
        yield `00000000-0000-4000-8000-000000000000\t${id}\t${title}\t${text.replaceAll('\n', '\\n')}\t{}\n`;
      }
    },
    createWriteStream(path, { highWaterMark: 1 << 20 }),
  );
  await sql(databaseUrl, 'CREATE TABLE bare (LIKE documents INCLUDING ALL); CHECKPOINT');
  const copy = `\\copy bare (corpus_id, id, title, text, extra) FROM '${path}'`;
  const time = await seconds(() => run('psql', ['-X', '-c', copy, databaseUrl]));
  await sql(databaseUrl, 'DROP TABLE bare');
  await rm(path);
  return time;
}

/** Runs whose lines each quote a document, spread over the whole corpus. */
async function runsOn(corpus, count) {
  const quotes = [];
  const step = Math.max(1, Math.floor(count / (RUNS * LINES)));
  let index = 0;
  for await (const line of linesOf(corpus)) {
    if (index++ % step !== 0) continue;
    const { id, text } = JSON.parse(line);
    quotes.push({ id, words: text.split(/\s/).slice(0, 40) });
  }
  return Array.from({ length: RUNS }, (_, number) => {
    const lines = Array.from({ length: LINES }, (_, line) => {
      const { id, words } = quotes[(line * RUNS + number) % quotes.length];
      const passage = words.slice(number + Math.floor((line * RUNS) / quotes.length)).slice(0, 16);
      return [`Q${line % QUESTIONS}`, 1 + Math.floor(line / QUESTIONS), id, passage[2], passage.join(' ')].join('\t');
    });
    return `question\trank\tdocument\tanswer\tpassage\n${lines.join('\n')}\n`;
  });
}

/** From the first byte of the upload to the run's acceptance. */
function timeRun({ url, token, admin }, campaign, text, number) {
  const path = `/api/campaigns/${campaign}/tasks/main/runs`;
  const body = new FormData();
  for (const [field, value] of Object.entries({ team: `team-${number}`, newTeam: 'true' })) body.set(field, value);
  body.set('file', new Blob([text]), 'run.tsv');
  return seconds(async () => {
    const reply = await fetch(url + path, { method: 'POST', headers: { authorization: `Bearer ${token}` }, body });
    let state = await reply.json();
    while (state.status === 'checking') state = await sleep(100).then(() => admin.call('GET', `${path}/${state.id}`));
    if (state.status !== 'accepted' || state.responses !== LINES) throw new Error(JSON.stringify(state).slice(0, 2000));
  });
}

function campaignFiles(id, corpus) {
  const task = { id: 'main', corpus, questions: 'questions.tsv', schedule: { questions: '2020-01-01 09:00' } };
  const questions = generatedQuestions(QUESTIONS).map((text, index) => `Q${index}\tfactual\t${text}\n`);
  return {
    'campaign.yaml': JSON.stringify({ format: 1, id, language: 'fr', tasks: [task] }),
    'questions.tsv': `id\ttype\ttext\n${questions.join('')}`,
  };
}

/** Returns the command that imports the corpus. */
async function prepare(server, id, corpus) {
  if (!values.apply) {
    await applyCampaign(server, campaignFiles(id));
    return ['corpus', 'upload', corpus, '--campaign', id, '--task', 'main', '--yes'];
  }
  const folder = join(server.folder, id);
  await mkdir(folder);
  await copyFile(corpus, join(folder, 'corpus.jsonl'));
  for (const [name, text] of Object.entries(campaignFiles(id, 'corpus.jsonl')))
    await writeFile(join(folder, name), text);
  return ['campaign', 'apply', folder];
}

/** The last heartbeat of a job is its end. What follows an import, such as indexing, is another job. */
async function storingSeconds({ databaseUrl }) {
  const [{ time }] = await sql(
    databaseUrl,
    `SELECT extract(epoch FROM heartbeat_at - created_at) AS time FROM jobs
     WHERE name IN ('import-corpus', 'import-campaign') ORDER BY created_at DESC LIMIT 1`,
  );
  return Number(time);
}

async function measureImport(server, corpus) {
  const copy = server.databaseUrl && (await bareCopy(server, corpus));
  const command = await prepare(server, 'whole', corpus);
  const idle = percentile(await waitsDuring(server, sleep(1000)), 0.5);
  const start = performance.now();
  const importing = palmares(server, ...command);
  const attached = attachment(server);
  const waits = await waitsDuring(server, importing);
  note('upload and storing, s', (performance.now() - start) / 1000);
  if (copy) note('storing, s', await storingSeconds(server), '\\copy', copy);
  note('another request: worst wait, ms', Math.max(...waits), 'idle', idle);
  note('another request: p95, ms', percentile(waits, 0.95), 'idle', idle);
  note('server, peak once stored, MB', await memoryOf(server), 'limit', MEMORY_MB);
  note('import command, peak MB', await importing, 'limit', MEMORY_MB);
  return attached;
}

/** Indexing follows an import, and would slow what is timed next. */
async function indexed({ admin }, campaign) {
  const search = `/api/campaigns/${campaign}/tasks/main/corpus/search?q=baba`;
  while ((await admin.call('GET', search)).indexing) await sleep(500);
}

async function measureSearch(server, corpus, attachedAt) {
  await indexed(server, 'whole');
  const indexing = (performance.now() - attachedAt) / 1000;
  const folder = join(server.folder, 'data', 'search');
  const path = join(folder, (await readdir(folder))[0]);
  const bare = await bareIndexing(join(server.folder, 'bare.sqlite'), corpus);
  note('indexing, s', indexing, 'bare FTS5', bare.time / 1000);
  note('index, MB', (await stat(path)).size / 1e6, 'bare FTS5', bare.size / 1e6);
  note('server, peak once indexed, MB', await memoryOf(server), 'limit', MEMORY_MB);

  const questions = generatedQuestions(SEARCHES);
  const { times, counts } = compareQueries(path, questions);
  for (const [name, share] of Object.entries({ median: 0.5, p95: 0.95 })) {
    note(`top 100: ${name}, ms`, percentile(times.fast, share), 'plain OR', percentile(times.plain, share));
  }
  note('OR without stop words: p95, ms', percentile(times.exhaustive, 0.95), 'plain OR', percentile(times.plain, 0.95));
  note('documents of its top 100 kept', counts.kept, 'all', counts.expected);
  const waits = [];
  for (const q of questions) {
    const address = `/api/campaigns/whole/tasks/main/corpus/search?${new URLSearchParams({ q, limit: TOP })}`;
    // The connection may have closed while this process was busy.
    if (waits.length === 0) await sleep(100);
    waits.push(1000 * (await seconds(() => server.admin.call('GET', address))));
  }
  note('API, with 100 snippets: p95, ms', percentile(waits, 0.95), 'plain OR', percentile(times.plain, 0.95));
}

/** When the task got its corpus, which starts the indexing. */
async function attachment({ admin }) {
  const preview = () => admin.call('GET', '/api/campaigns/whole/tasks/main/corpus/preview').catch(() => null);
  while (!(await preview())?.documentCount) await sleep(500, null, { ref: false });
  return performance.now();
}

const sizes = { whole: documents, tenth: Math.ceil(documents / 10) };
const files = { whole: corpusFile({ documents }), tenth: corpusFile({ documents: sizes.tenth }) };
await withServer(async (server) => {
  await measureSearch(server, files.whole, await measureImport(server, files.whole));
  const checksum = () => server.admin.call('GET', '/api/campaigns/whole/tasks/main/corpus/checksum');
  note('first checksum, s', await seconds(checksum));
  const start = performance.now();
  const peak = await palmares(server, 'download', 'whole', '--task', 'main', '--out', server.folder);
  note('download, verified, s', (performance.now() - start) / 1000);
  note('download command, peak MB', peak, 'limit', MEMORY_MB);

  await palmares(server, ...(await prepare(server, 'tenth', files.tenth)));
  await indexed(server, 'tenth');
  const runs = { whole: await runsOn(files.whole, sizes.whole), tenth: await runsOn(files.tenth, sizes.tenth) };
  const times = { whole: [], tenth: [] };
  for (let number = 0; number < RUNS; number++) {
    for (const id of ['tenth', 'whole']) times[id].push(await timeRun(server, id, runs[id][number], number));
  }
  note(`a run of ${LINES} lines, s`, percentile(times.whole, 0.5), 'on a tenth', percentile(times.tenth, 0.5));
  note('server, peak in all, MB', await memoryOf(server), 'limit', MEMORY_MB);
  const megabytes = Math.round((await stat(files.whole)).size / 1e6);
  console.log(
    `${documents} documents, ${megabytes} MB, on ${server.databaseUrl ? 'PostgreSQL' : 'the embedded database'}`,
  );
}).finally(() => console.table(figures));
