import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CORPUS, inSeconds, jsonLines, TestCampaign } from '../support/campaign.js';
import { type Client, eventually, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

const search = (client: Client, { task }: TestCampaign, q: string) =>
  client.get(`${task}/corpus/search?${new URLSearchParams({ q })}`);

async function hitsOf(campaign: TestCampaign, q: string) {
  const reply = () => ok(search(server.admin, campaign, q));
  return (await eventually(reply, ({ indexing }) => indexing === null)).hits;
}

async function indexOf({ id }: TestCampaign) {
  const [{ corpus_id: corpus, language }] = await server.sql(
    'SELECT corpus_id, language FROM tasks t JOIN campaigns c ON c.id = t.campaign_id WHERE c.slug = $1',
    [id],
  );
  return join(server.dataFolder, 'search', `${corpus}.${language}.sqlite`);
}

test('an organizer finds French documents, with their words marked, and opens one', async () => {
  const horses = { id: 'a/1 é', title: 'Haras', text: 'L’élevage des chevaux <b>prospère</b>.' };
  const files = {
    'corpus.jsonl': jsonLines(horses, { id: 'b', text: 'Un cheval de bois.' }, { id: 'c', text: 'Rien.' }),
  };
  const campaign = await TestCampaign.create(server, { campaign: { language: 'fr' }, files });

  const hits = await hitsOf(campaign, "l'elevage du cheval");
  expect(hits.map(({ id }) => id)).toEqual([horses.id, 'b']);
  expect(hits[0]).toMatchObject({ title: 'Haras', snippet: { text: horses.text } });
  expect(hits[0].snippet.marks.map(({ start, end }) => horses.text.slice(start, end))).toEqual(['élevage', 'chevaux']);
  expect(await hitsOf(campaign, '« cheval de bois »')).toMatchObject([{ id: 'b', title: null }]);
  for (const q of ['', '"', 'NEAR(x* ^y) OR -title:']) expect(await hitsOf(campaign, q)).toEqual([]);

  const open = (id: string) => server.admin.get(`${campaign.task}/corpus/document?${new URLSearchParams({ id })}`);
  expect(await ok(open(horses.id))).toEqual(horses);
  expect((await open('absent')).status).toBe(404);
  expect((await server.admin.get(`${campaign.task}/corpus/search?q=x&limit=101`)).status).toBe(400);
});

test('a team searches once the corpus is released and its licence accepted, 60 times a minute', async () => {
  const campaign = await TestCampaign.create(server, {
    task: { schedule: { questions: '2099-01-01 09:00' }, licence: 'licence.md' },
    files: { 'licence.md': 'For research only.' },
  });
  const team = await campaign.join('participant', 'alpha');
  const judge = await campaign.join('judge');
  const refusals = async (client: Client) =>
    [await search(client, campaign, 'Loire'), await client.get(`${campaign.task}/corpus/document?id=D1`)].map(
      ({ status, body }) => (status === 200 ? null : body.code),
    );
  expect(await refusals(team)).toEqual(['embargo', 'embargo']);
  expect(await refusals(judge)).toEqual(['embargo', 'embargo']);
  expect(await hitsOf(campaign, 'rivers')).toMatchObject([{ id: 'D1' }]);

  await server.sql('UPDATE tasks SET corpus_at = $2 FROM campaigns c WHERE c.id = campaign_id AND c.slug = $1', [
    campaign.id,
    inSeconds(-60),
  ]);
  expect(await refusals(judge)).toEqual([null, null]);
  expect(await refusals(team)).toEqual(['licence-not-accepted', 'licence-not-accepted']);
  const { sha256 } = await ok(team.get(`${campaign.task}/licence`));
  await ok(team.post(`${campaign.task}/licence/acceptances`, { sha256 }));

  const replies = await Promise.all(Array.from({ length: 61 }, () => search(team, campaign, 'Loire')));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(60).fill(200), 429]);
});

test('the index is built unasked, built again when it is lost or damaged, and goes with its corpus', async () => {
  // A tiny corpus would wait for its first search.
  const filler = jsonLines(...Array.from({ length: 200 }, (_, at) => ({ id: `F${at}`, text: 'Filler.' })));
  const campaign = await TestCampaign.create(server, { files: { 'corpus.jsonl': CORPUS + filler } });
  const path = await indexOf(campaign);
  const present = async () => existsSync(path);
  await eventually(present, Boolean);

  await rm(path);
  await writeFile(path, 'Not an index. '.repeat(100));
  await mkdir(`${path}.lock`);
  expect(await hitsOf(campaign, 'Besancon')).toMatchObject([{ id: 'D3' }]);

  await ok(server.admin.delete(`${campaign.task}/corpus`));
  expect((await search(server.admin, campaign, 'Loire')).status).toBe(404);
  await eventually(present, (there) => !there);
});
