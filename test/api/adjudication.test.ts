import { describe, expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged, second } from '../support/judged-campaign.js';
import { useServer, useSharedServer } from '../support/server.js';

const server = useSharedServer();
const elsewhere = useServer();
const RIVERS = run(LOIRE, second(SEINE));
const rightly = ({ answer }) => (answer === 'Loire' ? 'correct' : 'incorrect');

async function adjudicated(responses, first, other = first, task = undefined) {
  const { campaign, judges } = await judged(server, { one: responses }, task);
  await campaign.judgeAll(judges[0], first);
  await campaign.judgeAll(judges[1], other);
  const adjudicator = await campaign.join('adjudicator');
  const route = `${campaign.task}/adjudication`;
  const get = (path) => ok(adjudicator.get(`${route}/${path}`));
  const item = async (text) => (await get('questions/Q1')).items.find(({ answer }) => answer === text);
  const decide = (on, label, more = {}, by = adjudicator) => campaign.label(by, on, label, more, 'adjudication');
  return { campaign, judges, adjudicator, route, get, item, decide };
}

describe('an adjudicator', () => {
  test('settles a referral without a reason, changes their mind, and takes it back', async () => {
    const unsure = () => ({ label: 'correct', referred: true, comment: 'Which Loire?' });
    const { item, decide } = await adjudicated(run(LOIRE), unsure, rightly);
    const loire = await item('Loire');
    expect(loire.dispute).toBe('referral');
    expect(loire.labels).toContainEqual(expect.objectContaining({ referred: true, comment: 'Which Loire?' }));
    for (const label of ['correct', 'inexact']) await ok(decide(loire, label));
    expect(await item('Loire')).toMatchObject({ verdict: { label: 'inexact' }, decidedByMe: true });
    await ok(decide(loire, null));
    expect(await item('Loire')).toMatchObject({ verdict: null, dispute: 'referral', decidedByMe: false });
  });

  test('overrules the judges, or a colleague, only with a reason, which is kept', async () => {
    const { campaign, get, item, decide } = await adjudicated(RIVERS, rightly);
    expect(await get('questions')).toMatchObject([{ id: 'Q1', items: 2, disputed: 0 }]);
    const loire = await item('Loire');
    expect((await decide(loire, 'inexact')).body.code).toBe('reason-needed');
    // One of the three questions that MRR covers.
    expect((await campaign.score('one-run')).value).toBeCloseTo(1 / 3);
    await ok(decide(loire, 'inexact', { comment: 'Too short' }));
    await ok(decide(loire, 'inexact'));
    expect(await item('Loire')).toMatchObject({ verdict: { label: 'inexact' }, reason: 'Too short' });
    expect((await campaign.score('one-run')).value).toBe(0);
    expect((await decide(loire, 'unsupported')).body.code).toBe('reason-needed');
    expect((await decide(loire, 'correct', {}, await campaign.join('adjudicator'))).body.code).toBe('reason-needed');
  });

  test('must be a specialist where the task has some, and the organizer is told', async () => {
    const task = { units: ['answer'], judging: { specialists: 1, specialists_for: 'disputes' } };
    const { campaign, adjudicator, route, decide } = await adjudicated(run(LOIRE), rightly, () => 'inexact', task);
    const steps = async () =>
      (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0].steps.map(({ code }) => code);
    const unknown = '00000000-0000-4000-8000-000000000000';
    for (const reply of [
      await adjudicator.get(route),
      await decide({ id: unknown }, 'correct'),
      await adjudicator.post(`${route}/appeals/${unknown}/decision`, { outcome: 'upheld', reply: 'No.' }),
    ])
      expect([reply.status, reply.body.code]).toEqual([403, 'specialist-needed']);
    expect(await steps()).toContain('no-specialist-adjudicator');
    expect(await steps()).not.toContain('too-few-specialists');
    await ok(server.admin.patch(`${campaign.path}/people/${adjudicator.user.id}`, { specialist: true }));
    expect(await ok(adjudicator.get(route))).toMatchObject([{ disputed: 1 }]);
    expect(await steps()).not.toContain('no-specialist-adjudicator');
  });

  test('marks an inconsistency as checked, until one of its verdicts changes', async () => {
    const again = (rank, document) => ['Q1', rank, document, 'Loire', ''];
    const responses = run(LOIRE, again(2, 'D2'), again(3, 'D3'));
    const labels = { D1: 'correct', D2: 'incorrect', D3: 'incorrect' };
    const { adjudicator, route, get, decide } = await adjudicated(responses, ({ document }) => labels[document]);
    const [same, key] = await get('inconsistencies');
    expect([same.kind, same.items.length, key.kind, key.items.length]).toEqual(['same-answer', 3, 'against-key', 2]);
    await ok(adjudicator.put(`${route}/checks/${same.check}`));
    expect(await get('inconsistencies')).toMatchObject([{ checked: true }, { checked: false }]);
    await ok(decide({ id: key.items[0] }, 'correct', { comment: 'It is there' }));
    expect(await get('inconsistencies')).toMatchObject([{ kind: 'same-answer', checked: false }, { checked: false }]);
    await ok(decide({ id: key.items[1] }, 'unsupported', { comment: 'Right, though' }));
    expect(await get('inconsistencies')).toEqual([]);
  });

  test('is shown a correct answer with the incorrect passage that came with it', async () => {
    const { get, item } = await adjudicated(RIVERS, rightly, rightly, {});
    const loire = await item('Loire');
    expect(await get('inconsistencies')).toMatchObject([
      { kind: 'wrong-passage', items: [loire.id, ...loire.passageItems] },
    ]);
  });

  test('draws the same sample from the same seed, without disputes, and it keeps what they overrule', async () => {
    const list = run(...Array.from({ length: 13 }, (_, n) => ['Q2', n + 1, 'D2', `country ${n}`, '']));
    const differing = ({ answer }) => (answer === 'country 0' ? 'inexact' : 'incorrect');
    const { adjudicator, route, get, decide } = await adjudicated(list, () => 'incorrect', differing);
    const ids = async (query) => (await get(`sample?${query}`)).items.map(({ id }) => id);
    const { population, items } = await get('sample?size=4&seed=7');
    expect([population, (await ids('size=99')).length]).toEqual([12, 12]);
    await ok(adjudicator.put(`${route}/checks/${items[0].check}`));
    await ok(decide(items[1], 'correct', { comment: 'It is one' }));
    const outcomes = ['confirmed', 'overruled', 'open', 'open'];
    expect((await get('sample?size=4&seed=7')).items).toEqual(
      items.map((one, n) => ({ ...one, outcome: outcomes[n] })),
    );
    expect((await ids('size=8&seed=7')).slice(0, 4)).toEqual(items.map(({ id }) => id));
    expect(await ids('size=8&seed=8')).not.toEqual(await ids('size=8&seed=7'));
    expect((await adjudicator.get(`${route}/sample?size=0`)).status).toBe(400);
  });
});

test('referrals and comments come in with a judgments table, and survive a downloaded folder', async () => {
  const table = tsv(
    ['question', 'document', 'answer', 'label', 'judge', 'referred', 'comment'],
    ['Q1', 'D1', 'Loire', 'correct', 'a', 'yes', 'Unsure'],
    ['Q1', 'D1', 'Loire', 'correct', 'b', '', ''],
  );
  const task = { units: ['answer'], judgments: 'j.tsv', runs: [{ team: 'one', file: 'one.tsv' }] };
  const campaign = await TestCampaign.create(server, { task, files: { 'j.tsv': table, 'one.tsv': run(LOIRE) } });
  const { bytes } = await server.admin.get(`${campaign.path}/folder`);
  await elsewhere.admin.finished((await ok(elsewhere.admin.upload('/api/imports', 'c.zip', bytes))).job);
  const copy = new TestCampaign(elsewhere, campaign.id);
  const { items } = await ok((await copy.join('adjudicator')).get(`${copy.task}/adjudication/questions/Q1`));
  expect(items[0].dispute).toBe('referral');
  expect(items[0].labels.filter(({ referred }) => referred)).toMatchObject([{ comment: 'Unsure' }]);
});
