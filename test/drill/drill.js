import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../../bench/lib/random.js';
import { tablesOf } from '../support/backup-file.js';
import { Cluster, POSTGRES_BIN } from '../support/postgres-cluster.js';
import { command, Program, until } from '../support/program.js';
import { assertHolds, assertNothingElse, assertSameScores, jobsOf, offlineScores, serverScores } from './verify.js';
import { CAMPAIGN, Workload } from './workload.js';

/** Or a backup's scores could all be 0, and prove little. */
function hasCorrectVerdicts(labels) {
  const items = new Set(labels.map(({ item }) => item));
  const isCorrect = (item) =>
    new Set(labels.filter((one) => one.item === item && one.label === 'correct').map(({ judge }) => judge)).size === 2;
  return [...items].filter(isCorrect).length >= 4;
}

class Drill {
  token = randomBytes(24).toString('hex');
  scratch = mkdtempSync(join(tmpdir(), 'palmares-drill-'));
  programs = [];

  program(name, parameters, url) {
    const env = {
      DATABASE_URL: url,
      PALMARES_ADMIN_TOKEN: this.token,
      PALMARES_JOB_SILENCE_SECONDS: '4',
      TMPDIR: this.scratch,
    };
    this.programs.push(Object.assign(new Program([...parameters, '--data', join(this.scratch, name)], env), { name }));
    return this.programs.at(-1);
  }

  /** Under Jest, a copy saves the seconds that creating an embedded database takes. */
  prepareEmbedded(name) {
    const template = process.env.TEST_EMBEDDED_TEMPLATE;
    if (template) cpSync(template, join(this.scratch, name), { recursive: true });
  }

  async setUp({ embedded, seed }) {
    chmodSync(this.scratch, 0o711);
    if (embedded) this.prepareEmbedded('server');
    if (!embedded || POSTGRES_BIN)
      this.cluster = Object.assign(await Cluster.create(join(this.scratch, 'cluster')), { name: 'database' });
    this.url = embedded ? '' : await this.cluster.newDatabase('drill');
    this.servers = embedded
      ? [this.program('server', ['serve'], '')]
      : [1, 2].map((n) => this.program(`api-${n}`, ['serve', '--no-jobs'], this.url));
    this.workers = embedded ? [] : [1, 2].map((n) => this.program(`worker-${n}`, ['worker'], this.url));
    this.targets = embedded ? this.servers : [...this.programs, this.cluster];
    await Promise.all(this.programs.map((program) => program.start()));

    const folder = join(this.scratch, 'campaign');
    mkdirSync(folder);
    for (const [name, text] of Object.entries(CAMPAIGN)) writeFileSync(join(folder, name), text);
    await command(['campaign', 'apply', folder], { PALMARES_URL: this.servers[0].url, PALMARES_TOKEN: this.token });
    this.workload = new Workload(this.servers, seed);
    await this.workload.start({ headers: { authorization: `Bearer ${this.token}` } });
  }

  /** So that each kill meets work under way, and is followed by more. */
  async progress() {
    const { runs, labels } = this.workload.acknowledged;
    const hasGrown = (now) => now.runs.length > runs.length && now.labels.length >= labels.length + 5;
    await until('uploads and labels to go on', () => hasGrown(this.workload.acknowledged), 180);
    for (const program of this.programs)
      assert.ok(program.isRunning, `${program.name} died:\n${program.output.slice(-3000)}`);
  }

  async strike(target, random) {
    // A job lasts a moment, and would seldom be hit by chance.
    const isBusy = async () => (await jobsOf(this.servers[0], this.token)).counts?.running > 0;
    if (this.workers.includes(target)) for (let look = 0; look < 100 && !(await isBusy()); look++) await sleep(20);
    else await sleep(500 * random.next());
    await target.kill();
    await sleep(1000 * random.next());
    await target.start();
  }

  async backUp(name) {
    const file = join(this.scratch, name);
    await command(['backup', file, '--data', join(this.scratch, 'server')], { DATABASE_URL: this.url });
    return { file, tables: tablesOf(readFileSync(file)) };
  }

  /** Every target in turn, in a new order each round. Halfway, a backup. */
  async strikeAll({ kills, seed, log }) {
    const random = seeded(seed);
    let round = [];
    let backup = null;
    for (let kill = 1; kill <= kills; kill++) {
      if (round.length === 0) round = [...this.targets];
      const [target] = round.splice(random.below(round.length), 1);
      await this.progress();
      await this.strike(target, random);
      log(`${kill}/${kills}: killed ${target.name}`);
      if (kill !== Math.ceil(kills / 2)) continue;
      await until('a few verdicts', () => hasCorrectVerdicts(this.workload.acknowledged.labels));
      backup = { before: this.workload.acknowledged, ...(await this.backUp('under-load.jsonl.gz')) };
    }
    await this.progress();
    return backup;
  }

  async checkRestores(
    { file, tables, before },
    { restoresOn = this.cluster ? ['postgres', 'embedded'] : ['embedded'] },
  ) {
    assertHolds(tables, before);
    const names = new Set(tables.runs.map(({ name }) => name));
    const ids = new Set(tables.judgments.map(({ id }) => id));
    const { runs, labels } = this.workload.acknowledged;
    const held = { runs: runs.filter(({ name }) => names.has(name)), labels: labels.filter(({ id }) => ids.has(id)) };
    const expected = await offlineScores(this.scratch, held);
    for (const database of restoresOn) {
      const url = database === 'postgres' ? await this.cluster.newDatabase('restored') : '';
      if (database === 'embedded') this.prepareEmbedded(database);
      await command(['restore', file, '--data', join(this.scratch, database)], { DATABASE_URL: url });
      const server = await this.program(database, ['serve'], url).start();
      assertSameScores(await serverScores(server, this.token), expected, `restored on ${database}`);
      await server.kill();
    }
    return restoresOn.join(', ');
  }

  async run(options) {
    await this.setUp(options);
    const { workload } = this;
    const backup = await Promise.race([this.strikeAll(options), workload.ended]);
    await workload.stop();
    const sent = workload.acknowledged;
    const scores = await serverScores(this.servers[0], this.token);
    const { tables } = await this.backUp('final.jsonl.gz');
    assertHolds(tables, sent);
    assertNothingElse(tables, sent);
    assertSameScores(scores, await offlineScores(this.scratch, sent), 'on the server');
    for (const program of this.programs) await program.kill();
    const restored = await this.checkRestores(backup, options);
    assert.deepEqual(
      this.programs.flatMap(({ log }) => log.filter(({ level }) => level >= 50)),
      [],
    );
    return {
      kills: options.kills,
      'runs acknowledged': sent.runs.length,
      'labels acknowledged': sent.labels.length,
      'requests sent again': workload.counts.retries,
      'uploads cut midway': workload.counts.cutUploads,
      'uploads stored whose answer was lost': tables.runs.length - sent.runs.length,
      'jobs that ran again': tables.jobs.filter(({ attempts }) => attempts > 1).length,
      'scores compared': scores.length,
      'backup under load restored on': restored,
    };
  }

  async tearDown() {
    this.workload?.abandon();
    for (const program of this.programs) await program.kill();
    await this.cluster?.stop();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Kills each part of a deployment under load, then checks that nothing is lost. It throws at the first fault. */
export async function runDrill({ log = () => undefined, ...options }) {
  const drill = new Drill();
  try {
    return await drill.run({ log, ...options });
  } finally {
    await drill.tearDown();
  }
}
