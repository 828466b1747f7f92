import { expect } from '@jest/globals';
import { addressesIn } from '../../support/addresses.js';
import { jsonLines, TestCampaign, tsv } from '../../support/campaign.js';
import { Client, ok } from '../../support/client.js';
import {
  judgeNuggets,
  LONG_FILES,
  longAnswers,
  LONGEST,
  NUGGET_HEADER,
  nuggetsOf,
  sheetPath,
} from '../../support/nuggets.js';
import { testWithAll } from '../../support/only-with-all.js';
import { useSharedServer } from '../../support/server.js';
import { unzip } from '../../support/zip.js';

const server = useSharedServer();

const FILES = {
  // Someone has left the nuggets in the file of questions too.
  'questions.jsonl': jsonLines(...['Q1', 'Q2'].map((id) => ({ id, text: `Question ${id}?`, nuggets: ['marknugget'] }))),
  'nuggets.tsv': tsv(NUGGET_HEADER, ['Q1', 'n1', `${LONGEST}, marknugget`, 'vital']),
};

testWithAll('no team and no visitor reads a nugget, but for a team in its own published run', async () => {
  const rules = {
    questions: 'questions.jsonl',
    released: ['nuggets'],
    runs: [{ team: 'rival', file: 'markrun-b.jsonl' }],
  };
  const campaign = await TestCampaign.create(server, longAnswers(rules, FILES));
  const { admin } = server;
  const owner = await campaign.join('participant', 'owner');
  const viewers = { visitor: new Client(server.url), idle: await campaign.join('participant', 'idle'), owner };
  const run = await campaign.submit(owner, 'own.jsonl', LONG_FILES['markrun-a.jsonl']);
  const { paths } = await ok(admin.get('/api/openapi.json'));
  const values = { campaign: campaign.id, task: 'main', question: 'Q1', run: run.id, view: 'published' };

  async function sightings(client: Client) {
    const seen: string[] = [];
    for (const address of addressesIn(paths, values)) {
      const { bytes, text, status } = await client.get(address);
      const content = text.startsWith('PK') ? Object.values(await unzip(bytes)).join() : text;
      if (status >= 500 || content.includes('marknugget'))
        seen.push(`${status} ${address.replace(campaign.id, 'C').replace(run.id, 'R')}`);
    }
    return seen;
  }

  await ok(admin.patch(`${campaign.path}/home`, { public: true }));
  const base = await nuggetsOf(campaign);
  await ok(
    admin.put(sheetPath(campaign), { base, nuggets: [...base, { text: 'A late marknugget', importance: 'okay' }] }),
  );
  for (const client of Object.values(viewers)) expect(await sightings(client)).toEqual([]);

  await campaign.close();
  await judgeNuggets(campaign, await campaign.join('judge'));
  await ok(admin.post(`${campaign.path}/publications`, { audience: 'public' }));
  expect(await sightings(viewers.visitor)).toEqual([]);
  expect(await sightings(viewers.idle)).toEqual([]);
  const own = new Set((await sightings(owner)).map((sighting) => sighting.replace(/\?.*/, '')));
  expect([...own]).toEqual(['200 /api/campaigns/C/results/runs/R', '200 /api/campaigns/C/exports/workbook']);
});
