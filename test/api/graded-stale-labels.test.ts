import { randomUUID } from 'node:crypto';
import { expect } from '@jest/globals';
import type { TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { importExample } from '../support/examples.js';
import { downloadFolder, edited, sendFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

/** Gives a function that grades one item of a judge's sheet, and tells the status of the reply. */
async function hold(campaign: TestCampaign, isChosen: (item) => boolean) {
  const judge = await campaign.join('judge');
  const { id: item } = (await campaign.claim(judge)).sheet.items.find(isChosen);
  return async (grade: string) =>
    (await judge.post(`${campaign.task}/judging/labels`, { labels: [{ id: randomUUID(), item, grade }] })).status;
}

// Any other grade would count when the nugget or the criterion is put back, and stop the folder from being read.
testWithAll('a nugget that was reworded while a judge held it takes only the grades of its scale', async () => {
  const campaign = await importExample(server, 'longform-demo');
  const give = await hold(campaign, ({ statement }) => statement === 'The green chlorophyll breaks down.');
  const files = await downloadFolder(server.admin, campaign.id);
  await sendFolder(server.admin, edited(files, 'tasks/main/nuggets.jsonl', 'breaks down', 'fades'), { confirm: true });
  expect([await give('correct'), await give('full')]).toEqual([400, 200]);
});

testWithAll('a criterion that was renumbered while a judge held it takes only its former numbers', async () => {
  const campaign = await importExample(server, 'rating-demo');
  const give = await hold(campaign, ({ scale }) => scale === 'accuracy');
  const settings = { criteria: [{ name: 'accuracy', options: '0..3' }] };
  await ok(server.admin.patch(campaign.task, { rules: { settings }, confirm: true }));
  expect([await give('0'), await give('5')]).toEqual([400, 200]);
});

testWithAll('the labels on a reworded nugget leave the agreement, and come back with its wording', async () => {
  const campaign = await importExample(server, 'longform-demo');
  const reword = async (from: string, to: string) => {
    const files = edited(await downloadFolder(server.admin, campaign.id), 'tasks/main/nuggets.jsonl', from, to);
    await sendFolder(server.admin, files, { confirm: true });
    expect((await palmares(['verify', campaign.id], server.admin)).code).toBe(0);
    return (await campaign.progress()).agreement.find(({ unit }) => unit === 'coverage').items;
  };
  // Two questions were judged, each with five nuggets in three answers.
  expect(await reword('form two bulges', 'swell twice')).toBe(30 - 3);
  expect(await reword('swell twice', 'form two bulges')).toBe(30);
});
