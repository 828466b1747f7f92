import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { LOIRE, run, SEINE, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged, second } from '../support/judged-campaign.js';
import { useServer, useSharedServer } from '../support/server.js';

describe('judging', () => {
  const server = useSharedServer();

  test('responses pool into answer items and passage items, shown with their whole document', async () => {
    const { campaign, judges } = await judged(
      server,
      {
        one: run(LOIRE, ['Q3', 1, 'D3', 'yes', 'Victor Hugo was born in Besançon'], ['Q4', 1, 'NIL', '', '']),
        two: run(
          ['Q1', 1, 'D1', ' LOIRE ', 'The Loire is the longest'],
          ['Q3', 1, 'D3', 'Oui', 'Victor Hugo was born in Besançon'],
        ),
      },
      {},
    );
    const { sheet } = await campaign.claim(judges[0]);
    expect(sheet.question).toMatchObject({ id: 'Q1', answers: ['Loire'] });
    expect(sheet.documents).toEqual([{ id: 'D1', title: 'Rivers', text: expect.stringContaining('through Paris') }]);
    const [answer, ...passages] = sheet.items;
    expect(answer.passages).toEqual(['The Loire is the longest', 'The Loire is the longest river in France']);
    expect(answer.passageItems.sort()).toEqual(passages.map(({ id }) => id).sort());
    expect((await campaign.label(judges[0], passages[0], 'inexact')).status).toBe(400);
    // One answer and two passages, then one item for both yeses, and none for NIL.
    expect(await campaign.judgeAll(judges[0], () => 'correct')).toHaveLength(4);
  });

  test('a judge learns no team, run, rank or other label, not even from the order of the items', async () => {
    const orders = [];
    for (const content of [run(LOIRE, second(SEINE)), run(SEINE, second(LOIRE))]) {
      const { campaign, judges } = await judged(server, { SECRET: content });
      await campaign.judgeAll(judges[0], () => 'unsupported');
      const reply = await judges[1].post(`${campaign.task}/judging/claim`, {});
      expect(reply.text).not.toMatch(/SECRET|rank|unsupported/);
      orders.push(reply.body.sheet.items.map(({ answer }) => answer));
    }
    expect(orders[0]).toEqual(orders[1]);
  });

  test('of three judges who ask at once, exactly two get the last item', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    const claims = await Promise.all(judges.map((judge) => campaign.claim(judge)));
    expect(claims.map(({ state }) => state).sort()).toEqual(['held', 'work', 'work']);
    const [first, other] = judges.filter((_, index) => claims[index].sheet);
    const third = judges[claims.findIndex(({ sheet }) => !sheet)];

    const [item] = await campaign.judgeAll(first, () => 'correct');
    expect((await third.get(`${campaign.task}/judging/questions/Q1`)).status).toBe(404);
    expect((await ok(campaign.label(third, item, 'incorrect'))).saved[0].counted).toBe(false);
    expect(await campaign.judgeAll(other, () => 'correct')).toHaveLength(1);
    expect((await campaign.claim(third)).state).toBe('done');
    expect(await campaign.progress()).toMatchObject({ settled: 1, disputed: 0 });
  });

  test('the organizer can release what a judge holds', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    await campaign.judgeAll(judges[0], () => 'correct');
    await campaign.claim(judges[1]);
    const holder = (await campaign.progress()).judges.find(({ held }) => held === 1);
    await ok(server.admin.delete(`${campaign.task}/judging/judges/${holder.id}/leases`));
    expect((await campaign.claim(judges[2])).state).toBe('work');
  });

  test('a label that came too late and is sent again does not block the place that has since come free', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    const [item] = await campaign.judgeAll(judges[0], () => 'correct');
    await campaign.claim(judges[1]);
    const id = randomUUID();
    const send = async () => (await ok(campaign.label(judges[2], item, 'correct', { id }))).saved[0].counted;
    expect(await send()).toBe(false);
    const holder = (await campaign.progress()).judges.find(({ held }) => held === 1);
    await ok(server.admin.delete(`${campaign.task}/judging/judges/${holder.id}/leases`));

    expect(await send()).toBe(false);
    expect(await campaign.judgeAll(judges[1], () => 'correct')).toHaveLength(1);
    expect(await campaign.progress()).toMatchObject({ settled: 1, awaiting: 0 });
  });

  test('the last choice wins, however often and in whatever order the requests arrive', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    const [item] = (await campaign.claim(judges[0])).sheet.items;
    const choices = ['correct', 'incorrect', 'inexact'].map((label, sequence) => ({
      id: randomUUID(),
      label,
      sequence,
    }));
    for (const index of [2, 0, 2, 1, 0])
      await ok(campaign.label(judges[0], item, choices[index].label, choices[index]));
    expect((await ok(judges[0].get(`${campaign.task}/judging/questions/Q1`))).items[0].mine.label).toBe('inexact');
    const history = await server.sql(
      `SELECT value ->> 'label' AS label FROM judgments WHERE item_id = $1 ORDER BY sequence`,
      [item.id],
    );
    expect(history.map(({ label }) => label)).toEqual(['correct', 'incorrect', 'inexact']);
  });

  test('the one disagreement out of three goes to the adjudicator, whose label is the verdict', async () => {
    const { campaign, judges } = await judged(server, {
      one: run(SEINE, second(LOIRE), ['Q4', 1, 'D3', 'a writer', 'He wrote']),
    });
    const adjudicator = await campaign.join('adjudicator');
    await campaign.judgeAll(judges[0], ({ answer }) => (answer === 'Seine' ? 'incorrect' : 'correct'));
    expect((await adjudicator.get(`${campaign.task}/adjudication/questions/Q1`)).status).toBe(404);
    await campaign.judgeAll(judges[1], ({ answer }) => ({ Seine: 'incorrect', Loire: 'inexact' })[answer] ?? 'correct');

    const { agreement, disputed } = await campaign.progress();
    expect([disputed, agreement.find(({ measure }) => measure === 'raw_agreement').value]).toEqual([1, 2 / 3]);
    expect(await campaign.score('one-run')).toMatchObject({ value: 1 / 3, upper: 1.5 / 3 });
    expect(await ok(adjudicator.get(`${campaign.task}/adjudication`))).toMatchObject([{ id: 'Q1', disputed: 1 }]);
    const reply = await adjudicator.get(`${campaign.task}/adjudication/questions/Q1`);
    expect(reply.text).not.toMatch(/one-run|rank|judge-/);
    const item = reply.body.items.find(({ dispute }) => dispute);
    expect(item.labels.map(({ label }) => label).sort()).toEqual(['correct', 'inexact']);

    await ok(campaign.label(adjudicator, item, 'correct', {}, 'adjudication'));
    expect(await campaign.score('one-run')).toMatchObject({ value: 0.5, upper: 0.5 });
    expect((await judges[1].get(`${campaign.task}/judging/questions/Q1`)).text).not.toContain('"correct"');
  });

  test('list items of one class count once, whatever each judge calls the class', async () => {
    const line = (rank: number, answer: string) => ['Q2', rank, 'D2', answer, 'The Benelux joins'];
    const { campaign, judges } = await judged(server, {
      one: run(line(1, 'Holland'), line(2, 'Netherlands'), line(3, 'Belgium')),
    });
    for (const [index, name] of ['NL', 'the Dutch one'].entries()) {
      await campaign.judgeAll(judges[index], ({ answer }) => ({
        label: 'correct',
        class: answer === 'Belgium' ? answer : name,
      }));
    }
    const { value, upper } = await campaign.score('one-run', 'niap');
    expect([value, upper]).toEqual([expect.closeTo((1 + 2 / 3) / 3), expect.closeTo((1 + 2 / 3) / 3)]);
  });

  test('an imported label fills one slot, and an imported verdict needs no judge', async () => {
    const table = tsv(
      ['question', 'document', 'answer', 'judge', 'role', 'label'],
      ['Q1', 'D1', 'Loire', 'judge-a', 'judge', 'correct'],
      ['Q1', 'D1', 'Seine', 'judge-b', 'adjudicator', 'incorrect'],
    );
    const task = { units: ['answer'], judgments: 'labels.tsv' };
    const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) }, task, {
      'labels.tsv': table,
    });
    expect(await campaign.judgeAll(judges[0], () => 'correct')).toMatchObject([{ answer: 'Loire' }]);
    expect((await campaign.claim(judges[1])).state).toBe('done');
  });

  test('a member of a team that entered the task is only a participant there', async () => {
    const { campaign } = await judged(server, { one: run(LOIRE) });
    const insider = await campaign.join('participant', 'one');
    const bystander = await campaign.join('participant', 'two');
    for (const role of ['judge', 'organizer']) await campaign.addRole(insider, role);
    await campaign.addRole(bystander, 'judge');
    expect((await insider.post(`${campaign.task}/judging/claim`, {})).status).toBe(403);
    expect((await insider.get(`${campaign.task}/questions`)).status).toBe(403);
    expect((await insider.get(`${campaign.path}/results`)).text).not.toContain('mrr');
    expect((await campaign.claim(bystander)).state).toBe('work');
  });

  test('an item of another campaign cannot be labelled through one’s own', async () => {
    const ours = await judged(server, { one: run(LOIRE) });
    const theirs = await judged(server, { one: run(LOIRE) });
    const [item] = (await theirs.campaign.claim(theirs.judges[0])).sheet.items;
    expect((await ours.campaign.label(ours.judges[0], item, 'correct')).status).toBe(404);
  });

  test.each([
    [`UPDATE judgments SET value = NULL`, 'append-only'],
    ['DELETE FROM judgments', 'append-only'],
    [
      `INSERT INTO assignments (item_id, judge_id, slot)
       SELECT i.id, j.id, 3 FROM items i JOIN tasks t ON t.id = i.task_id, judges j
       WHERE t.rules #>> '{judging,judges}' = '2' AND (i.id, j.id) NOT IN (SELECT item_id, judge_id FROM assignments) LIMIT 1`,
      'all its judges',
    ],
  ])('the database itself refuses: %s', async (sql, cause) => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE, second(SEINE)) });
    await campaign.judgeAll(judges[0], () => 'correct');
    await campaign.claim(judges[1]);
    await campaign.claim(judges[2]);
    await expect(server.sql(sql)).rejects.toThrow(cause);
  });
});

describe('a lease that runs out', () => {
  const server = useServer({ env: { PALMARES_LEASE_SECONDS: '1' } });

  test('returns the item to the queue; the late label is kept but does not count', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    await campaign.judgeAll(judges[0], () => 'correct');
    const [item] = (await campaign.claim(judges[1])).sheet.items;
    await sleep(1100);
    expect(await campaign.judgeAll(judges[2], () => 'correct')).toHaveLength(1);
    expect((await ok(campaign.label(judges[1], item, 'incorrect'))).saved[0].counted).toBe(false);
    expect(await campaign.progress()).toMatchObject({ settled: 1, disputed: 0 });
  });

  test('loses nothing while nobody else has taken the item', async () => {
    const { campaign, judges } = await judged(server, { one: run(LOIRE) });
    const [item] = (await campaign.claim(judges[0])).sheet.items;
    await sleep(1100);
    await campaign.claim(judges[1]);
    expect((await ok(campaign.label(judges[0], item, 'correct'))).saved[0].counted).toBe(true);
  });
});
