import { expect, test } from '@jest/globals';
import { Client, ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

async function rename(campaign, from: string, name: string) {
  const [{ id }] = await server.sql(
    'SELECT t.id FROM teams t JOIN campaigns c ON c.id = t.campaign_id WHERE c.slug = $1 AND t.name = $2',
    [campaign.id, from],
  );
  await ok(server.admin.patch(`${campaign.path}/teams/${id}`, { name }));
}

test('readers get the texts of the preview, whatever is renamed before or after', async () => {
  const { campaign, ours, theirRun, publish } = await judgedCampaign(server);
  await server.sql(`UPDATE runs SET name = '1' WHERE id = $1`, [theirRun.id]);
  await server.sql(
    `UPDATE questions SET withdrawn = 'Massalia found it ambiguous'
     WHERE id = 'Q3' AND task_id = (SELECT task_id FROM runs WHERE id = $1)`,
    [theirRun.id],
  );
  await rename(campaign, 'Massalia', 'Phocée');
  const request = { anonymous: true, audience: 'public', note: 'Massalia, now Phocée, sent run 1 on 15 January.' };
  const expected = ['[…], now […], sent run […] on 15 January.', '[…] found it ambiguous'];

  const [preview] = await ok(server.admin.post(`${campaign.path}/publications/preview`, request));
  expect([preview.note, preview.withdrawn[0].reason]).toEqual(expected);
  await ok(publish(request));
  await rename(campaign, 'Phocée', 'January');

  const visitor = new Client(server.url);
  for (const reply of [ours.get(`${campaign.path}/results`), visitor.get(`/api/public/${campaign.id}/results`)]) {
    const { publication, tasks } = await ok(reply);
    expect([publication.note, tasks[0].withdrawn[0].reason]).toEqual(expected);
  }
  expect((await ok(server.admin.get(`${campaign.path}/publications`)))[0].note).toBe(request.note);
});

test('a note that stands above an anonymous task is previewed as it will be blanked', async () => {
  const schedule = { questions: '2020-01-01 09:00', deadline: '2020-02-01 09:00' };
  const moreTasks = [{ id: 'second', questions: 'questions.tsv', schedule }];
  const { campaign, ours, publish } = await judgedCampaign(server, { moreTasks });
  const request = { tasks: ['second'], note: 'Well done, Massalia.' };
  const previewed = async () => (await ok(server.admin.post(`${campaign.path}/publications/preview`, request)))[0].note;
  expect(await previewed()).toBe('Well done, Massalia.');

  await ok(publish({ tasks: ['main'], anonymous: true }));
  expect(await previewed()).toBe('Well done, […].');
  await ok(publish(request));
  expect((await ok(ours.get(`${campaign.path}/results`))).publication.note).toBe('Well done, […].');
});

test('renaming a team does not unmask its appeal to the adjudicator', async () => {
  const { campaign, ours, ourRun, adjudicator, preliminary } = await judgedCampaign(server);
  await preliminary();
  const appeal = { run: ourRun.id, question: 'Q1', rank: 1, reasons: 'Lutèce cites D1.' };
  await ok(ours.post(`${campaign.task}/appeals`, appeal));
  await rename(campaign, 'Lutèce', 'Paname');
  const [{ appeals }] = await ok(adjudicator.get(`${campaign.task}/adjudication/appeals`));
  expect(appeals[0].reasons).toBe('[…] cites D1.');
});
