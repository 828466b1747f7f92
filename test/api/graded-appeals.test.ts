import { expect } from '@jest/globals';
import { inSeconds, type TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { downloadFolder, sendFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

async function published(campaign: TestCampaign, teamName: string) {
  await campaign.close();
  const terms = { stage: 'preliminary', appealsUntil: inSeconds(3600), despiteMissingVerdicts: true };
  await ok(server.admin.post(`${campaign.path}/publications`, terms));
  const team = await campaign.join('participant', teamName);
  const adjudicator = await campaign.join('adjudicator');
  const { id: run } = (await ok(team.get(`${campaign.path}/results`))).tasks[0].runs.find(({ own }) => own);
  const cases = `${campaign.task}/adjudication/appeals`;
  return {
    detail: () => ok(team.get(`${campaign.path}/results/runs/${run}`)),
    contest: (question: string, part: string, rank = 1) =>
      team.post(`${campaign.task}/appeals`, { run, question, rank, part, reasons: 'Look again.' }),
    open: ({ id }) => ok(adjudicator.get(`${cases}/${id}`)),
    decide: ({ id }, label?: string) =>
      adjudicator.post(`${cases}/${id}/decision`, { outcome: label ? 'changed' : 'upheld', label, reply: 'Seen.' }),
  };
}

testWithAll('no appeal is won on a nugget that was reworded after the publication', async () => {
  const campaign = await importExample(server, 'longform-demo');
  const { contest, open, decide } = await published(campaign, 'south');
  const reworded = await ok(contest('L1', 'nugget n2'));
  const kept = await ok(contest('L1', 'nugget n4'));
  const files = await downloadFolder(server.admin, campaign.id);
  const path = 'tasks/main/nuggets.jsonl';
  const nuggets = String(files[path]).replace('form two bulges', 'swell twice').replace('are greatest', 'peak');
  await sendFolder(server.admin, { ...files, [path]: nuggets }, { confirm: true });

  expect((await contest('L1', 'nugget n3')).body.code).toBe('verdict-set-aside');
  expect([(await open(reworded)).setAside, (await open(kept)).setAside]).toEqual([true, false]);
  expect((await decide(reworded, 'full')).body.code).toBe('verdict-set-aside');
  expect((await ok(decide(reworded))).decision).toMatchObject({ outcome: 'upheld', label: 'none' });
  expect((await ok(decide(kept, 'full'))).decision).toMatchObject({ outcome: 'changed', label: 'full' });
});

testWithAll('a publication keeps its scales, and an appeal on a removed criterion can be closed', async () => {
  const campaign = await importExample(server, 'rating-demo');
  const { detail, contest, decide } = await published(campaign, 'west');
  const onMean = await ok(contest('R2', 'clarity'));
  const settings = { criteria: [{ name: 'accuracy', options: '0..10' }] };
  await ok(server.admin.patch(campaign.task, { rules: { settings }, confirm: true }));

  const scales = (await detail()).scales.map(({ id, categories }) => `${id} ${categories.length}`);
  expect(scales).toEqual(['accuracy 5', 'clarity 5']);
  expect((await contest('R1', 'accuracy')).body.code).toBe('verdict-set-aside');
  expect((await ok(decide(onMean))).decision).toMatchObject({ outcome: 'upheld', label: '4.5' });
});

testWithAll('an adjudicator reads a contested document that was never in the pool', async () => {
  const campaign = await importExample(server, 'retrieval-demo', { settings: { depth: 0 } });
  const { contest, open, decide } = await published(campaign, 'south');
  const appeal = await ok(contest('T1', 'relevance', 2));
  expect(await open(appeal)).toMatchObject({
    setAside: false,
    sheet: { items: [{ read: 'bread-02' }], documents: [{ id: 'bread-02' }] },
  });
  expect((await decide(appeal, '9')).body.code).toBe('wrong-label');
  await ok(decide(appeal, '3'));
});
