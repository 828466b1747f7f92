import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { type Client, ok } from '../support/client.js';
import { downloadFolder, edited, sendFolder } from '../support/folders.js';
import {
  ATLANTIC,
  judgeNuggets,
  LONG_FILES,
  longAnswers,
  LONGEST,
  NUGGET_HEADER,
  nuggetsOf,
  sheetPath,
} from '../support/nuggets.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';
import { editRows, readWorkbook } from '../support/workbook.js';

const server = useSharedServer();

const N1 = { id: 'n1', text: LONGEST, importance: 'vital' };
const N2 = { id: 'n2', text: ATLANTIC, importance: 'okay' };
const vital = (text: string) => ({ text, importance: 'vital' });

/** Saves from an up-to-date page. */
async function save(
  campaign: TestCampaign,
  writer: Client,
  nuggets: object[],
  { question = 'Q1', confirm = false } = {},
) {
  return writer.put(sheetPath(campaign, question), { base: await nuggetsOf(campaign, question), nuggets, confirm });
}

async function rangeOf(campaign: TestCampaign, measure: string) {
  const { value, upper } = await campaign.score('markrun-a', measure);
  return [value, upper];
}

test('a nugget that is added or reworded reopens its own items, and no others', async () => {
  const campaign = await TestCampaign.create(server, longAnswers());
  const judge = await campaign.join('judge');
  expect(await judgeNuggets(campaign, judge)).toEqual([ATLANTIC, ATLANTIC, LONGEST, LONGEST]);
  expect(await rangeOf(campaign, 'nuggets_vital_strict')).toEqual([1, 1]);

  const vitalN2 = { ...N2, importance: 'vital' };
  await ok(save(campaign, judge, [vitalN2, N1]));
  expect(await judgeNuggets(campaign, judge)).toEqual([]);
  expect(await rangeOf(campaign, 'nuggets_vital_strict')).toEqual([0.5, 0.5]);

  const reworded = { ...N1, text: 'The Loire is 1,006 km long' };
  const refused = await save(campaign, judge, [vitalN2, reworded]);
  expect(refused.body).toMatchObject({
    code: 'needs-confirmation',
    consequences: [expect.stringContaining('aside: 2 (Q1)')],
  });
  expect(await nuggetsOf(campaign)).toEqual([vitalN2, N1]);
  await ok(save(campaign, judge, [vitalN2, reworded], { confirm: true }));
  expect(await rangeOf(campaign, 'nuggets_vital_strict')).toEqual([0, 0.5]);
  expect(await judgeNuggets(campaign, judge)).toEqual([reworded.text, reworded.text]);

  await ok(save(campaign, judge, [vitalN2, N1, vital('It has castles')], { confirm: true }));
  expect(await judgeNuggets(campaign, judge)).toEqual(['It has castles', 'It has castles']);
  expect((await rangeOf(campaign, 'nuggets_vital_strict'))[0]).toBeCloseTo(1 / 3, 4);

  const findings = await ok(server.admin.get(`${campaign.task}/nuggets/findings`));
  expect(findings.runs).toBe(2);
  expect(findings.nuggets.map(({ id, full, pending }) => [id, full, pending])).toEqual([
    ['n2', 0, 0],
    ['n1', 1, 0],
    ['n3', 0, 0],
  ]);
});

testWithAll('two writers never undo each other, and no id is given twice', async () => {
  const campaign = await TestCampaign.create(server, longAnswers());
  const judge = await campaign.join('judge');
  const fromStart = (writer: Client, nuggets: object[]) => writer.put(sheetPath(campaign), { base: [N1, N2], nuggets });
  const sea = { ...N2, text: 'It reaches the sea' };

  await Promise.all([ok(fromStart(judge, [N1, N2, vital('Castles')])), ok(fromStart(server.admin, [N1, sea]))]);
  const both = [N1, sea, { id: 'n3', ...vital('Castles') }];
  expect((await ok(fromStart(judge, [N1, N2, vital('Castles')]))).nuggets).toEqual(both);
  expect((await fromStart(judge, [N1])).body).toMatchObject({ code: 'edit-conflict', conflicts: [{ current: both }] });

  await ok(save(campaign, judge, []));
  expect((await ok(save(campaign, judge, [vital('Wine')]))).nuggets).toEqual([{ id: 'n4', ...vital('Wine') }]);

  for (const nuggets of [[N1], [vital('Same'), vital('same')], [vital(' ')], [vital('x'.repeat(1001))]]) {
    expect((await save(campaign, judge, nuggets)).status).toBe(400);
  }
  expect(await nuggetsOf(campaign)).toHaveLength(1);
});

testWithAll('judges write blind, and only while they may judge', async () => {
  const campaign = await TestCampaign.create(server, longAnswers({ schedule: { questions: '2099-01-01 09:00' } }));
  const judge = await campaign.join('judge');
  expect((await judge.get(sheetPath(campaign))).body.code).toBe('embargo');
  expect((await judge.get(`${campaign.task}/nuggets`)).body.code).toBe('embargo');
  await campaign.close();

  const sheet = await judge.get(sheetPath(campaign, 'Q2'));
  expect(sheet.body.answers).toContainEqual([{ text: 'Hugo was a French novelist.', citations: ['D3'] }]);
  expect(sheet.body.answers).toHaveLength(2);
  expect(sheet.text).not.toMatch(/markrun|markteam|rank/);
  const cited = (id: string) => judge.get(`${sheetPath(campaign, 'Q2')}/document?id=${id}`);
  expect((await cited('D3')).body.versions).toMatchObject([{ title: 'Besançon', source: 'corpus' }]);
  expect((await cited('D2')).status).toBe(404);

  const steps = async () =>
    (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0].steps.map(({ message }) => message).join('\n');
  expect(await steps()).toContain('Questions without nuggets: 2, starting with Q2');
  await ok(save(campaign, judge, [{ text: 'A novelist', importance: 'okay' }], { question: 'Q2' }));
  expect(await steps()).toMatch(/without nuggets: 1, starting with Q3[^]*without a vital nugget: 1, starting with Q2/);

  await ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended: true }));
  expect((await save(campaign, judge, [N1])).body.code).toBe('judging-ended');
  expect((await save(campaign, server.admin, [N1, N2, vital('Late')])).body.consequences).toEqual([
    expect.stringContaining('its judging has ended'),
  ]);

  // They have judged nothing, but know the key.
  const { token } = await campaign.invitation('participant', 'markteam-a');
  const joined = await judge.post('/api/invitations/accept', { token });
  expect(joined.body.consequences.join()).toContain('has seen the answer key');
  await ok(judge.post('/api/invitations/accept', { token, confirm: true }));
  expect((await judge.get(sheetPath(campaign))).body.code).toBe('forbidden');
});

testWithAll('nuggets outlive stale folders, question files and edits, and go into copies and packages', async () => {
  const campaign = await TestCampaign.create(server, longAnswers());
  const { admin } = server;
  await judgeNuggets(campaign, await campaign.join('judge'));
  const stale = await downloadFolder(admin, campaign.id);
  const born = { id: 'n1', text: 'Born in "Besançon"', importance: 'vital', weight: 0.25 };
  await ok(save(campaign, admin, [{ ...born, id: undefined }], { question: 'Q2' }));
  await ok(save(campaign, admin, [N2, N1]));
  const expectKept = async (by = campaign) =>
    expect([await nuggetsOf(by), await nuggetsOf(by, 'Q2')]).toEqual([[N2, N1], [born]]);

  for (const options of [longAnswers(), longAnswers({ nuggets: undefined })]) {
    expect(await campaign.apply(options)).toMatchObject({ state: 'done' });
    await expectKept();
  }
  expect(await sendFolder(admin, stale)).toMatchObject({ state: 'done' });
  const rival = await sendFolder(admin, edited(stale, 'tasks/main/nuggets.jsonl', 'Atlantic', 'ocean'));
  expect(rival.state).toBe('failed');
  expect(JSON.stringify(rival)).toContain('n2. The Loire ends in the ocean (okay)');
  await ok(
    admin.upload(`${campaign.task}/question-file`, 'q.tsv', LONG_FILES['questions.tsv'].replace('Tell me', 'Talk'), {
      confirm: 'true',
    }),
  );
  await ok(admin.patch(`${campaign.task}/questions/Q2`, { tags: { topic: 'people' } }));
  await expectKept();

  const copy = new TestCampaign(server);
  await ok(
    admin.post('/api/campaigns', {
      id: copy.id,
      title: 'Copy',
      start: { from: 'copy', campaign: campaign.id, corpora: true, questions: true },
    }),
  );
  await expectKept(copy);

  const fresh = await downloadFolder(admin, campaign.id);
  const directory = await mkdtemp(join(tmpdir(), 'palmares-nuggets-'));
  try {
    const zipped = join(directory, 'package.zip');
    const run = join(directory, 'new.jsonl');
    await campaign.close();
    const exported = await palmares(['export', campaign.id, '--package', zipped, '--task', 'main', '--yes'], {
      env: admin.env,
    });
    expect(exported).toMatchObject({ code: 0 });
    await writeFile(run, LONG_FILES['markrun-a.jsonl']);
    const scored = await palmares(['score', run, '--package', zipped, '--json']);
    // Q1 has its one vital nugget, and nobody has judged that of Q2.
    expect(JSON.parse(scored.stdout).scores).toContainEqual(
      expect.objectContaining({ run: 'new', measure: 'nuggets_vital_strict', subset: 'all', value: 0.5, upper: 1 }),
    );
  } finally {
    await rm(directory, { recursive: true });
  }

  const changed = edited(fresh, 'tasks/main/nuggets.jsonl', 'Atlantic', 'ocean');
  expect(JSON.stringify(await sendFolder(admin, changed))).toContain('sets labels aside: 2 (Q1)');
  expect(await sendFolder(admin, changed, { confirm: true })).toMatchObject({ state: 'done' });
  expect((await nuggetsOf(campaign))[0].text).toBe('The Loire ends in the ocean');
});

testWithAll('the table goes out as a workbook and comes back, and replaces nothing unasked', async () => {
  const campaign = await TestCampaign.create(server, longAnswers({ runs: undefined }));
  const route = `${campaign.task}/nuggets/file`;
  const upload = (name: string, content: string | Buffer, fields = {}) =>
    server.admin.upload(route, name, content, fields);
  const formula = { text: '=1+1', importance: 'okay', weight: 0.444444444444444 };
  await ok(save(campaign, server.admin, [formula], { question: 'Q2' }));

  const { bytes } = await server.admin.get(route);
  expect((await readWorkbook(bytes))['nuggets'][2]).toEqual({ question: 'Q2', nugget: 'n1', ...formula });
  expect(await ok(upload('n.xlsx', bytes))).toEqual({ changed: [], problems: [] });
  const longer = await editRows(bytes, 'nuggets', (rows) => [...rows, { question: 'Q3', text: 'Three countries' }]);
  expect((await ok(upload('n.xlsx', longer))).changed).toEqual(['Q3']);

  const shorter = tsv(NUGGET_HEADER, ['Q1', 'n1', LONGEST, 'vital']);
  expect((await upload('n.tsv', `${shorter}Q9\tn1\tLost\tvital\n`)).body.problems).toMatchObject([
    { line: 3, code: 'unknown-question' },
  ]);
  expect((await upload('n.tsv', shorter)).body.consequences).toEqual([expect.stringContaining('stored: 1 (Q1)')]);
  expect(await nuggetsOf(campaign)).toEqual([N1, N2]);
  await ok(upload('n.tsv', shorter, { confirm: 'true' }));
  expect((await ok(server.admin.get(`${campaign.task}/nuggets`))).map(({ nuggets }) => nuggets)).toEqual([1, 1, 1]);
  expect((await ok(save(campaign, server.admin, [N1, vital('Wine')]))).nuggets[1].id).toBe('n3');

  expect((await server.admin.delete(`${campaign.task}/questions/Q3`)).body.consequences).toContainEqual(
    expect.stringContaining('deleted with it (Q3)'),
  );
});
