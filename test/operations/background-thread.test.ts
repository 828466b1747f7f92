import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { getPriority, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { LOIRE, run, TestCampaign } from '../support/campaign.js';
import { Client, eventually, ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { Program } from '../support/program.js';
import { testIf } from '../support/requirements.js';

const DEATH = 'the background thread died, and will start again';

describe.each(process.env.TEST_DATABASE_URL ? ['embedded', 'postgres'] : ['embedded'])('on %s', (kind) => {
  const deployment = useDeployment();
  const folder = mkdtempSync(join(tmpdir(), 'palmares-thread-'));
  const sign = join(folder, 'break');
  let server, campaign;
  const deaths = () => server.log.filter(({ msg }) => msg === DEATH).length;

  beforeAll(async () => {
    const program = new Program(['serve', '--data', join(folder, 'data')], {
      DATABASE_URL: kind === 'postgres' ? await deployment.newDatabase() : '',
      PALMARES_ADMIN_TOKEN: deployment.adminToken,
      PALMARES_JOB_SILENCE_SECONDS: '3',
      NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/support/break-thread.cjs'))}`,
      BREAK_THREAD: sign,
    });
    server = await program.start();
    server.admin = new Client(server.url, deployment.adminToken);
    campaign = await TestCampaign.create(server);
  });
  afterAll(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, force: true });
  });

  testIf(process.platform === 'linux', 'Linux')('requests have a higher priority than the background thread', () => {
    const { pid } = server.child;
    const niceness = (thread) =>
      Number(readFileSync(`/proc/${pid}/task/${thread}/stat`, 'utf8').split(') ')[1].split(' ')[16]);
    expect(niceness(pid)).toBe(getPriority());
    expect(readdirSync(`/proc/${pid}/task`).map(niceness)).toContain(Math.min(getPriority() + 5, 19));
  });

  test('a call fails when the thread dies, and the next one is answered', async () => {
    const search = () => server.admin.get(`${campaign.task}/corpus/search?q=Loire`);
    writeFileSync(sign, '');
    expect((await search()).status).toBe(500);
    // On a busy machine, the first answers say that the index is being built.
    const { hits } = await eventually(
      () => ok(search()),
      ({ indexing }) => !indexing,
    );
    expect(hits.map(({ id }) => id)).toEqual(['D1']);
    expect(deaths()).toBe(1);
  });

  test('a job whose thread dies is done by the next thread', async () => {
    const team = await campaign.join('participant', 'one');
    writeFileSync(sign, '');
    expect((await campaign.submit(team, 'first.tsv', run(LOIRE))).status).toBe('accepted');
    expect(deaths()).toBe(2);
  });

  test('the server then stops cleanly', async () => {
    const before = server.log.length;
    expect(await server.kill('SIGTERM')).toBe(0);
    expect(server.log.slice(before)).toEqual([]);
  });
});
