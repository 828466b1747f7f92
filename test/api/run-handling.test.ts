import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { type FolderOptions, inSeconds, LOIRE, PASSWORD, run, SEINE, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { Client, ok } from '../support/client.js';
import { useServerWithMail } from '../support/smtp.js';

const { server, smtp } = useServerWithMail();
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const CLOSED = {
  task: { runs_per_team: 1, schedule: { questions: '2020-01-01 09:00', deadline: '2020-01-08 09:00' } },
};
const BY_MAIL = { team: 'one', reason: 'Sent by e-mail', receivedAt: '2020-01-08 08:59' };

async function entered(options: FolderOptions = {}) {
  const campaign = await TestCampaign.create(server, options);
  return { campaign, team: await campaign.join('participant', 'one'), runs: `${campaign.task}/runs` };
}

describe('an organizer', () => {
  test('uploads a run with its true time, which decides whether it is official', async () => {
    const { campaign, team, runs } = await entered(CLOSED);
    const refusal = async (client: Client, fields: object) =>
      (await client.upload(runs, 'a.tsv', run(LOIRE), fields)).body.code;
    expect(await refusal(team, BY_MAIL)).toBe('forbidden');
    expect(await refusal(server.admin, { team: 'one', receivedAt: BY_MAIL.receivedAt })).toBe('reason-needed');
    expect(await refusal(server.admin, { ...BY_MAIL, receivedAt: '2020-01-08 09:01' })).toBe('task-closed');
    expect(await refusal(server.admin, { ...BY_MAIL, receivedAt: inSeconds(60) })).toBe('date-in-future');
    const { id } = await campaign.submit(server.admin, 'a.tsv', run(LOIRE), BY_MAIL);
    expect(await ok(team.get(runs))).toMatchObject([
      {
        status: 'accepted',
        standing: 'official',
        uploadReason: 'Sent by e-mail',
        receivedAt: '2020-01-08T08:59:00.000Z',
      },
    ]);
    expect((await team.get(`${runs}/${id}/receipt/file`)).text).toMatch(/^This run counts.*organizer: Sent by e-mail/s);
  });

  test('accepts a late run outside the quota, beside the official one, and it comes back as unofficial', async () => {
    const { campaign, team, runs } = await entered(CLOSED);
    await campaign.submit(server.admin, 'a.tsv', run(LOIRE), BY_MAIL);
    const late = await campaign.submit(server.admin, 'a.tsv', run(SEINE), {
      team: 'one',
      reason: 'Late',
      unofficial: 'true',
    });
    await ok(server.admin.put(`${runs}/${late.id}/disqualification`, { reason: 'A mistake' }));
    await ok(server.admin.delete(`${runs}/${late.id}/disqualification`));
    expect(await ok(team.get(runs))).toMatchObject([
      { name: 'a-late', status: 'accepted', standing: 'unofficial', standingReason: 'Late' },
      { name: 'a', status: 'accepted', standing: 'official' },
    ]);
    expect((await campaign.progress()).items).toBe(4);
  });

  test('cannot hand a team a check before the questions are released', async () => {
    const { runs } = await entered({ task: { schedule: { questions: inSeconds(3600) } } });
    const fields = { team: 'one', reason: 'Early', unofficial: 'true' };
    expect((await server.admin.upload(runs, 'a.tsv', run(LOIRE), fields)).body.code).toBe('embargo');
  });

  test("disqualifies a run, which leaves the judges' queue and finds its labels again when reinstated", async () => {
    const { campaign, team, runs } = await entered();
    const { id } = await campaign.submit(team, 'a.tsv', run(LOIRE));
    await campaign.judgeAll(await campaign.join('judge'), () => 'correct');
    const second = await campaign.join('judge');
    await ok(server.admin.put(`${runs}/${id}/disqualification`, { reason: 'Made by hand' }));
    expect((await campaign.claim(second)).sheet).toBeNull();
    expect((await team.get(`${runs}/${id}/receipt/file?language=fr`)).text).toMatch(
      /disqualifié.*Motif : Made by hand/s,
    );
    await ok(server.admin.delete(`${runs}/${id}/disqualification`));
    expect(await campaign.judgeAll(second, () => 'correct')).toHaveLength(2);
    expect((await campaign.score('a')).value).toBe(1 / 3);
  });
});

describe('a check', () => {
  const BROKEN = run(LOIRE, ['=1+1', 1, 'D1', 'x', 'The'], ['Q9', 1, 'D1', 'x', 'The']);

  test('groups problems by kind beside their lines, keeps nothing, and does not enter the team', async () => {
    const { campaign, team, runs } = await entered();
    await campaign.addRole(team, 'judge');
    const check = await ok(team.upload(`${campaign.task}/run-check`, 'a.tsv', BROKEN));
    expect(check.valid).toBe(false);
    expect(check.kinds[0]).toEqual({ code: 'unknown-question', severity: 'error', count: 2 });
    expect(check.problems[1]).toMatchObject({ line: 4, text: 'Q9 ⇥ 1 ⇥ D1 ⇥ x ⇥ The' });
    expect(await ok(team.get(runs))).toEqual([]);
    await campaign.close();
    expect((await ok(team.get(campaign.path))).tasks[0].roles).toContain('judge');
  });

  test('waits for the questions, while the sample run is there from the start and is valid', async () => {
    const { campaign, team } = await entered({ task: { schedule: { questions: inSeconds(3600) } } });
    expect((await team.upload(`${campaign.task}/run-check`, 'a.tsv', run(LOIRE))).body.code).toBe('embargo');
    const { text } = await team.get(`${campaign.task}/sample-run/file`);
    expect(text).not.toMatch(/Q\d|D\d|Loire/);
    const sample = join(server.folder, 'sample.tsv');
    const questions = join(server.folder, 'sample-questions.tsv');
    await writeFile(sample, text);
    await writeFile(
      questions,
      tsv(
        ['id', 'type', 'text'],
        ['SAMPLE-1', 'factual', 'A?'],
        ['SAMPLE-2', 'yesno', 'B?'],
        ['SAMPLE-3', 'factual', 'C?'],
      ),
    );
    expect((await palmares(['check', sample, '--questions', questions])).code).toBe(0);
  });

  test('of a submitted run comes as CSV with no formula, and survives a file that is not text', async () => {
    const { campaign, team, runs } = await entered();
    const { id } = await campaign.submit(team, 'a.tsv', BROKEN);
    const [first] = parse((await team.get(`${runs}/${id}/problems/file`)).bytes, { bom: true, columns: true });
    expect(first).toMatchObject({ line: '3', code: 'unknown-question', text: "'=1+1 ⇥ 1 ⇥ D1 ⇥ x ⇥ The" });
    const mixed = Buffer.concat([
      Buffer.from(run(['Q1', 1, 'D1', 'é', 'The'])),
      Buffer.from('Q2\t1\tD1\té\tThe\n', 'latin1'),
    ]);
    expect((await campaign.submit(team, 'b.tsv', mixed)).problems).toContainEqual(
      expect.objectContaining({ code: 'unknown-encoding', text: null }),
    );
  });
});

describe('a submission', () => {
  test('is described, not shared by default, and can be edited until the deadline', async () => {
    const { campaign, team, runs } = await entered();
    const { id, ...submitted } = await campaign.submit(team, 'a.tsv', run(LOIRE), {
      description: 'BM25',
      method: 'manual',
    });
    expect(submitted).toMatchObject({ description: 'BM25', method: 'manual', resources: '', shareable: false });
    expect(await ok(team.patch(`${runs}/${id}`, { shareable: true }))).toMatchObject({
      description: 'BM25',
      shareable: true,
    });
    await campaign.close();
    expect((await team.patch(`${runs}/${id}`, { shareable: false })).body.code).toBe('task-closed');
  });

  test('has its receipt mailed to the team, with no question in it', async () => {
    const { campaign, team } = await entered();
    const account = { login: 'teammate@example.org', name: 'teammate', password: PASSWORD };
    const { token } = await campaign.invitation('participant', 'one');
    await ok(new Client(server.url).post('/api/invitations/accept', { token, account }));
    const { receivedAt } = await campaign.submit(team, 'a.tsv', run(LOIRE));
    const { text } = await smtp.take(account.login);
    for (const part of ['This run counts', receivedAt, sha256(run(LOIRE))]) expect(text).toContain(part);
    expect(text).not.toMatch(/Q\d|Loire/);
  });

  test('in another task uses none of the quota', async () => {
    const other = {
      id: 'other',
      corpus: 'corpus.jsonl',
      questions: 'questions.tsv',
      schedule: { questions: '2020-01-01 09:00' },
    };
    const { campaign, team, runs } = await entered({ task: { runs_per_team: 1 }, moreTasks: [other] });
    await new TestCampaign(server, campaign.id, 'other').submit(team, 'elsewhere.tsv', run(LOIRE));
    expect((await campaign.submit(team, 'a.tsv', run(LOIRE))).status).toBe('accepted');
    expect((await team.upload(runs, 'b.tsv', run(LOIRE))).body.code).toBe('quota-reached');
  });

  test('from the command can be only checked, or described', async () => {
    const { campaign, team, runs } = await entered();
    const { env } = await team.withToken();
    const file = join(server.folder, 'a.tsv');
    await writeFile(file, run(LOIRE));
    const submit = (...flags: string[]) =>
      palmares(['submit', file, '--campaign', campaign.id, '--task', 'main', ...flags], { env });
    expect(await submit('--check')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Nothing was submitted'),
    });
    expect((await submit('--method', 'automatic', '--resources', 'Wikidata', '--share')).stdout).toContain(
      'This run counts',
    );
    expect(await ok(team.get(runs))).toMatchObject([{ method: 'automatic', resources: 'Wikidata', shareable: true }]);
  });
});

describe('downloads', () => {
  const licensed = (text: string) => ({ task: { licence: 'licence.md' }, files: { 'licence.md': text } });

  test('give the questions as TSV', async () => {
    const { campaign, team } = await entered();
    const lines = (await team.get(`${campaign.task}/released-questions/file?format=tsv`)).text.split('\n');
    expect([lines[0], lines[2]]).toEqual([
      'id\ttext\ttype\texpected_count',
      'Q2\tWhich three countries form the Benelux?\tlist\t3',
    ]);
  });

  test('of the corpus need its licence, accepted again when the text changes', async () => {
    const { campaign, team } = await entered(licensed('Research only.'));
    const { env } = await team.withToken();
    const out = join(server.folder, 'downloads');
    const download = (...flags: string[]) =>
      palmares(['download', campaign.id, '--task', 'main', '--out', out, ...flags], { env });
    expect(await download()).toMatchObject({ code: 1, stderr: expect.stringContaining('Research only.') });
    expect((await download('--accept-licence')).code).toBe(0);
    expect(await readFile(join(out, 'main-corpus.jsonl'), 'utf8')).toContain('Besançon');
    expect(await readFile(join(out, 'main-questions.jsonl'), 'utf8')).toContain('Benelux');

    await campaign.apply(licensed('Teaching only.'));
    const acceptances = `${campaign.task}/licence/acceptances`;
    expect((await team.get(`${campaign.task}/corpus/file`)).body.code).toBe('licence-not-accepted');
    expect((await team.post(acceptances, { sha256: sha256('Research only.') })).body.code).toBe('licence-changed');
    expect(await ok(server.admin.get(acceptances))).toMatchObject([
      { login: team.user.login, team: 'one', sha256: sha256('Research only.'), current: false },
    ]);
  });
});
