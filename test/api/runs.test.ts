import { createHash } from 'node:crypto';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { jsonLines, LOIRE, run, SEINE, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { eventually, ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const server = useServer({ env: { PALMARES_MAX_RUN_MB: '1' } });

async function entered() {
  const campaign = await TestCampaign.create(server);
  const team = await campaign.join('participant', 'one');
  const upload = (name: string, content: string | Buffer = run(LOIRE)) =>
    team.upload(`${campaign.task}/runs`, name, content);
  const history = async () =>
    (await ok(team.get(`${campaign.task}/runs`))).map(({ name, status }) => `${name} ${status}`);
  return { campaign, team, upload, history };
}

describe('a run', () => {
  test.each([
    ['TSV', run(LOIRE)],
    ['CSV', 'answer,question,document,passage\n"Loire",Q1,D1,"The Loire is the longest river, in France"\n'],
    ['JSON Lines', jsonLines({ question: 'Q1', rank: 1, document: 'D1', answer: 'Loire', passage: 'The Loire is' })],
  ])('in %s is accepted, with a warning for the unanswered questions', async (_, content) => {
    const { campaign, team } = await entered();
    expect(await campaign.submit(team, 'run.txt', content)).toMatchObject({
      status: 'accepted',
      responses: 1,
      errors: 0,
      warnings: 1,
    });
  });

  test('is checked whole, and every error has its line', async () => {
    const { campaign, team } = await entered();
    const { status, problems } = await campaign.submit(
      team,
      'run.tsv',
      run(
        LOIRE,
        SEINE,
        ['Q9', 1, 'D1', 'Loire', 'The Loire'],
        ['Q2', 1, 'D9', 'Belgium', 'Belgium'],
        ['Q2', 2, 'D2', 'France', 'The Benelux joins France'],
        ['Q3', 1, 'D3', 'perhaps', 'Victor Hugo was born'],
        ['Q4', 6, 'D3', 'a writer', 'He wrote'],
        ['Q4', 1, 'D3', 'a poet', `He wrote${'.'.repeat(243)}`],
      ),
    );
    expect(status).toBe('refused');
    const errors = problems.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ line, column }) => `${line} ${column}`)).toEqual([
      '3 rank',
      '4 question',
      '5 document',
      '6 passage',
      '7 answer',
      '8 rank',
      '9 passage',
    ]);
    expect((await campaign.progress()).items).toBe(0);
  });

  test('keeps its accented name and comes back byte for byte, as an attachment', async () => {
    const { campaign, team } = await entered();
    const latin1 = Buffer.from(
      run(['Q4', 1, 'D3', 'né à Besançon', 'born in Besançon']) + '\n'.repeat(600_000),
      'latin1',
    );
    const { id, name, file, status } = await campaign.submit(team, 'résultats-été.txt', latin1, {
      encoding: 'windows-1252',
    });
    const sha256 = createHash('sha256').update(latin1).digest('hex');
    expect({ name, file, status }).toEqual({
      name: 'résultats-été',
      file: { name: 'résultats-été.txt', size: latin1.length, sha256 },
      status: 'accepted',
    });
    const { headers, bytes } = await team.get(`${campaign.task}/runs/${id}/file`);
    expect(bytes.equals(latin1)).toBe(true);
    expect(headers.get('content-disposition')).toMatch(/^attachment;.*UTF-8''r%C3%A9sultats-%C3%A9t%C3%A9\.txt$/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('one byte over the size limit gets a 413 that states it, and leaves nothing behind', async () => {
    const { upload, history } = await entered();
    const reply = await upload('over.tsv', run(LOIRE).padEnd(2 ** 20 + 1, '\n'));
    expect([reply.status, reply.body.message]).toEqual([413, expect.stringContaining('1 MB')]);
    expect(await history()).toEqual([]);
    expect((await upload('exact.tsv', run(LOIRE).padEnd(2 ** 20, '\n'))).status).toBe(202);
    await eventually(
      () => readdir(server.folder),
      (names) => !names.some((name) => /^[0-9a-f]{32}$/.test(name)),
    );
  });
});

describe('the quota', () => {
  test('holds when two teammates upload ten runs at once', async () => {
    const { campaign, team } = await entered();
    const mates = [team, await campaign.join('participant', 'ONE')];
    const replies = await Promise.all(
      Array.from({ length: 10 }, (_, n) => mates[n % 2].upload(`${campaign.task}/runs`, `run-${n}.tsv`, run(LOIRE))),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, ...Array(8).fill(409)]);
  });

  test('leaves one live version, the last received, when one name is uploaded many times at once', async () => {
    const { campaign, team, upload } = await entered();
    const receipts = await Promise.all(Array.from({ length: 6 }, () => ok(upload('same.tsv'))));
    const versions = await Promise.all(receipts.map(({ id }) => campaign.checked(team, id)));
    const live = (await ok(team.get(`${campaign.task}/runs`))).filter(({ status }) => status === 'accepted');
    expect(live.map(({ receivedAt }) => receivedAt)).toEqual([
      versions
        .map(({ receivedAt }) => receivedAt)
        .sort()
        .at(-1),
    ]);
  });

  test('is not used by a refused, replaced or withdrawn run, and the history shows them all', async () => {
    const { campaign, team, upload, history } = await entered();
    await campaign.submit(team, 'broken.tsv', 'nonsense');
    await campaign.submit(team, 'a.tsv', run(LOIRE));
    const b = await campaign.submit(team, 'b.tsv', run(LOIRE));
    expect((await upload('c.tsv')).body.code).toBe('quota-reached');
    await campaign.submit(team, 'a.tsv', run(SEINE));
    await campaign.submit(team, 'a.tsv', 'a broken new version');
    await ok(team.delete(`${campaign.task}/runs/${b.id}`));
    const c = await campaign.submit(team, 'c.tsv', run(SEINE));
    expect(await history()).toEqual([
      'c accepted',
      'a refused',
      'a accepted',
      'b withdrawn',
      'a replaced',
      'broken refused',
    ]);
    // The Loire has left the pool with the runs that gave it.
    expect((await campaign.progress()).items).toBe(2);

    await campaign.close();
    expect((await team.delete(`${campaign.task}/runs/${c.id}`)).status).toBe(403);
    expect((await upload('c.tsv')).status).toBe(403);
  });

  test('cannot be spent by another team', async () => {
    const { campaign } = await entered();
    const rival = await campaign.join('participant', 'two');
    expect((await rival.upload(`${campaign.task}/runs`, 'run.tsv', run(LOIRE), { team: 'one' })).status).toBe(403);
  });
});

describe('palmares submit', () => {
  test('waits for the check, and exits with its outcome', async () => {
    const { campaign, team } = await entered();
    const { env } = await team.withToken();
    const submit = async (content: string) => {
      const file = join(server.folder, 'système.tsv');
      await writeFile(file, content);
      return palmares(['submit', file, '--campaign', campaign.id, '--task', 'main'], { env });
    };
    expect(await submit(run(LOIRE))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('système of team one was accepted'),
    });
    expect(await submit(run(LOIRE, SEINE))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('système.tsv:3: error'),
    });
  });
});
