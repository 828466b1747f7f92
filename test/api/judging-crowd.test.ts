import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { run, TestCampaign, tsv } from '../support/campaign.js';
import { type Client, eventually, ok } from '../support/client.js';
import { useServer } from '../support/server.js';

const server = useServer({ env: { PALMARES_LEASE_SECONDS: '2' } });
const QUESTIONS = Array.from({ length: 10 }, (_, n) => `Q${n + 1}`);
const RANKS = [1, 2, 3, 4, 5];

/** As the screen does: whatever got no answer is sent again. */
async function insist(request: () => ReturnType<Client['get']>) {
  for (const deadline = Date.now() + 100_000; Date.now() < deadline; await sleep(200)) {
    const reply = await request().catch(() => null);
    if (reply) return ok(Promise.resolve(reply));
  }
  throw new Error('The server did not come back.');
}

test('20 judges, unruly requests and a crash leave every item with two judges, and every label once', async () => {
  const campaign = await TestCampaign.create(server, {
    task: { units: ['answer'], runs: [{ team: 'one', file: 'run.tsv' }] },
    files: {
      'questions.tsv': tsv(['id', 'type', 'text'], ...QUESTIONS.map((id) => [id, 'factual', `${id}?`])),
      'run.tsv': run(
        ...QUESTIONS.flatMap((id) => RANKS.map((rank) => [id, rank, 'D1', `answer ${rank}`, 'The Loire'])),
      ),
    },
  });
  await campaign.close();
  const judges = await Promise.all(Array.from({ length: 20 }, () => campaign.join('judge')));
  const acknowledged = new Map<string, boolean>();

  async function send(judge: Client, label) {
    const { saved } = await insist(() => judge.post(`${campaign.task}/judging/labels`, { labels: [label] }));
    expect(acknowledged.get(label.id) ?? saved[0].counted).toBe(saved[0].counted);
    acknowledged.set(label.id, saved[0].counted);
  }

  async function work(judge: Client, number: number) {
    for (let turn = 0; ; turn++) {
      const { state, sheet } = await insist(() => judge.post(`${campaign.task}/judging/claim`, {}));
      if (state === 'done') return;
      if (state === 'held') await sleep(300);
      // Some judges leave for good with a question open; others come back after their lease has run out.
      if (number % 7 === 0 && turn === 0) return;
      if (number % 5 === 1 && turn === 0) await sleep(3500);
      for (const { id: item, sequence } of sheet?.items.filter(({ mine }) => !mine) ?? []) {
        const [slip, undo, final] = ['incorrect', null, 'correct'].map((label, step) => ({
          id: randomUUID(),
          item,
          label,
          sequence: sequence + step + 1,
        }));
        await Promise.all([final, final].map((label) => send(judge, label)));
        await Promise.all([undo, slip, final].map((label) => send(judge, label)));
      }
    }
  }

  const crash = async () => {
    await eventually(async () => acknowledged.size > 100, Boolean);
    await server.kill('SIGKILL');
    await server.start();
  };
  await Promise.all([crash(), ...judges.map(work)]);

  expect(await campaign.progress()).toMatchObject({ items: 50, settled: 50, awaiting: 0, disputed: 0 });
  expect(await campaign.score('run')).toMatchObject({ value: 1, upper: 1 });
  const stored = await server.sql("SELECT id, item_id, judge_id, value ->> 'label' AS label, surplus FROM judgments");
  expect(new Map(stored.map(({ id, surplus }) => [id, !surplus]))).toEqual(acknowledged);
  const judgesOfItem = new Map<string, Set<string>>();
  for (const { item_id, judge_id } of stored.filter(({ label, surplus }) => label === 'correct' && !surplus)) {
    judgesOfItem.set(item_id, (judgesOfItem.get(item_id) ?? new Set()).add(judge_id));
  }
  expect([...judgesOfItem.values()].map(({ size }) => size)).toEqual(Array(50).fill(2));
}, 240_000);
