import { describe, expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, type TestCampaign } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { judged, second } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const WRITER = ['Q4', 1, 'D3', 'a writer', 'He wrote'];
const REASON = { reason: 'New guidelines' };

const sheetOf = (campaign: TestCampaign, judge: Client) => ok(judge.get(`${campaign.task}/judging/questions/Q1`));
const control = (campaign: TestCampaign, body: object) =>
  ok(server.admin.patch(`${campaign.task}/judging/controls`, body));

describe('a judge', () => {
  test('takes a label back, even when the undo overtakes it, and the item is theirs to label again', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    await campaign.judgeAll(judges[1], () => 'correct');
    const [item] = (await campaign.claim(judges[0])).sheet.items;
    await ok(campaign.label(judges[0], item, null, { sequence: 2 }));
    await ok(campaign.label(judges[0], item, 'correct', { sequence: 1 }));
    expect(await campaign.progress()).toMatchObject({ settled: 0, awaiting: 1 });
    expect((await campaign.claim(judges[0])).sheet.items).toMatchObject([{ mine: null, sequence: 2 }]);
  });

  test('leaves a question to the others at once', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    for (const judge of judges.slice(0, 2)) await campaign.claim(judge);
    await ok(judges[0].delete(`${campaign.task}/judging/questions/Q1/lease`));
    expect((await campaign.claim(judges[2])).state).toBe('work');
  });

  test('refers an item to the adjudicator although the labels agree', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    await campaign.judgeAll(judges[0], () => ({ label: 'correct', referred: true }));
    await campaign.judgeAll(judges[1], () => 'correct');
    expect(await campaign.progress()).toMatchObject({ settled: 0, disputed: 1 });
  });

  test('sees their pace and what is left', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE), WRITER) });
    const { items } = (await campaign.claim(judges[0])).sheet;
    for (const [n, item] of items.entries())
      await ok(campaign.label(judges[0], item, 'correct', { milliseconds: 2000 + n * 4000 }));
    expect(await ok(judges[0].get(`${campaign.task}/judging`))).toMatchObject({
      labelled: 2,
      remaining: 1,
      secondsPerItem: 4,
    });
  });

  test('changes their labels until the judging ends; a later one is kept, to no effect', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, WRITER) });
    const [item] = (await campaign.claim(judges[0])).sheet.items;
    await ok(campaign.label(judges[0], item, 'correct'));
    await control(campaign, { ended: true });
    expect((await ok(campaign.label(judges[0], item, 'incorrect'))).saved[0].counted).toBe(false);
    expect((await sheetOf(campaign, judges[0])).items[0].mine.label).toBe('correct');
    expect((await campaign.claim(judges[0])).state).toBe('ended');
    await control(campaign, { ended: false });
    expect((await campaign.claim(judges[0])).state).toBe('work');
  });
});

describe('assignment', () => {
  test('the number of judges is a setting', async () => {
    const { campaign, judges } = await judged(
      server,
      { one: run(LOIRE) },
      { units: ['answer'], judging: { judges: 3 } },
    );
    const settled = [];
    for (const judge of judges) {
      await campaign.judgeAll(judge, () => 'correct');
      settled.push((await campaign.progress()).settled);
    }
    expect(settled).toEqual([0, 0, 1]);
  });

  test('new items from a late run go first to the judges who know the question', async () => {
    const { campaign, judges } = await judged(server, { one: run(WRITER) });
    for (const judge of judges.slice(0, 2)) await campaign.judgeAll(judge, () => 'correct');
    await ok(server.admin.post(`${campaign.task}/open`));
    const late = run(['Q3', 1, 'D3', 'yes', 'Victor Hugo was born'], WRITER.with(3, 'a poet'));
    await campaign.submit(await campaign.join('participant', 'two'), 'late.tsv', late);
    expect((await campaign.claim(judges[0])).sheet.question.id).toBe('Q4');
    expect((await campaign.claim(judges[2])).sheet.question.id).toBe('Q3');
  });

  test.each([
    ['all', 0],
    ['disputes', 1],
  ])('with a specialist for %s, a second ordinary judge gets %i items', async (duty, count) => {
    const judging = { specialists: 1, specialists_for: duty };
    const { campaign, judges } = await judged(server, { one: run(LOIRE) }, { units: ['answer'], judging });
    await ok(server.admin.patch(`${campaign.path}/people/${judges[2].user.id}`, { specialist: true }));
    expect(await campaign.judgeAll(judges[0], () => 'correct')).toHaveLength(1);
    expect(await campaign.judgeAll(judges[1], () => 'correct')).toHaveLength(count);
    expect(await campaign.judgeAll(judges[2], () => 'correct')).toHaveLength(1 - count);
    expect((await campaign.progress()).settled).toBe(1);
  });

  test('a smaller depth spares the deeper answers but no list item, and their scores stay ranges', async () => {
    const listed = [1, 2].map((rank) => ['Q2', rank, 'D2', `country ${rank}`, 'The Benelux']);
    const { campaign, judges } = await judged(server, { one: run(SEINE, second(LOIRE), ...listed) });
    await control(campaign, { depth: 1 });
    for (const judge of judges.slice(0, 2)) {
      const seen = await campaign.judgeAll(judge, () => 'incorrect');
      expect(seen.map(({ answer }) => answer)).toEqual(['Seine', 'country 1', 'country 2']);
    }
    expect(await campaign.score('one-run')).toMatchObject({ value: 0, upper: 0.5 / 3 });
    await control(campaign, { depth: null });
    expect(await campaign.judgeAll(judges[0], () => 'correct')).toMatchObject([{ answer: 'Loire' }]);
  });
});

describe('the organizer', () => {
  test('sets a judge’s labels aside: their items go to others, and the history stays', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) });
    await campaign.judgeAll(judges[0], () => 'correct');
    const [item] = await campaign.judgeAll(judges[1], () => 'inexact');
    const { id } = (await campaign.progress()).judges.find(({ name }) => name === judges[1].user.name);
    const exclusion = `${campaign.task}/judging/judges/${id}/exclusion`;
    expect(await ok(server.admin.post(exclusion, REASON))).toEqual({ labels: 2 });

    expect(await campaign.progress()).toMatchObject({ awaiting: 2, disputed: 0 });
    expect((await campaign.claim(judges[1])).state).toBe('excluded');
    expect((await ok(campaign.label(judges[1], item, 'inexact'))).saved[0].counted).toBe(false);
    expect(await campaign.judgeAll(judges[2], () => 'correct')).toHaveLength(2);
    const { settled, agreement } = await campaign.progress();
    expect([settled, agreement.find(({ measure }) => measure === 'raw_agreement').value]).toEqual([2, 1]);
    expect((await server.admin.get(`${campaign.path}/audit-log`)).text).toContain('New guidelines');
    expect(await server.sql('SELECT FROM judgments WHERE judge_id = $1', [id])).toHaveLength(3);
    await ok(server.admin.delete(exclusion));
    expect((await campaign.claim(judges[1])).state).toBe('done');
  });

  test('reopens a question: its labels and decisions stop counting, and the others’ stand', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, WRITER) });
    await campaign.judgeAll(judges[0], () => 'correct');
    const [item] = await campaign.judgeAll(judges[1], ({ answer }) => (answer === 'Loire' ? 'inexact' : 'correct'));
    await ok(campaign.label(await campaign.join('adjudicator'), item, 'correct', {}, 'adjudication'));
    expect(await ok(server.admin.post(`${campaign.task}/judging/questions/Q1/reopening`, REASON))).toEqual({
      labels: 3,
    });

    expect(await campaign.score('one-run')).toMatchObject({ value: 1 / 3, upper: 2 / 3 });
    for (const judge of judges.slice(0, 2)) expect(await campaign.judgeAll(judge, () => 'incorrect')).toHaveLength(1);
    expect(await campaign.score('one-run')).toMatchObject({ value: 1 / 3, upper: 1 / 3 });
  });
});
