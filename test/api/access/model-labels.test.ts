import { expect, test } from '@jest/globals';
import { Random } from '../../../src/evaluation/statistics/random.js';
import { addressesIn } from '../../support/addresses.js';
import { TestCampaign } from '../../support/campaign.js';
import { Client, ok } from '../../support/client.js';
import {
  BY_MODEL,
  BY_PEOPLE,
  labelTable,
  modelsIn,
  modelsPath,
  reportOf,
  RIVER_FILES,
  RIVERS,
  rivers,
  sendLabels,
} from '../../support/model-labels.js';
import { useSharedServer } from '../../support/server.js';
import { unzip } from '../../support/zip.js';

const server = useSharedServer();

const MARKED = BY_MODEL.map(([question, answer, , ...rest]) => [question, answer, 'markmodel', ...rest]);

/** With the files of a zip, such as a workbook. */
async function contentOf({ bytes, text }: { bytes: Buffer; text: string }) {
  return text.startsWith('PK') ? Object.values(await unzip(bytes)).join() : text;
}

test('no judge, adjudicator, team or visitor gets a model’s name or reason, by any route', async () => {
  const campaign = await TestCampaign.create(server, rivers([...BY_PEOPLE.slice(4), ...MARKED]));
  const { admin } = server;
  const team = await campaign.join('participant', 'own');
  const run = await campaign.submit(team, 'own.tsv', RIVER_FILES['good.tsv']);
  await campaign.close();
  const judge = await campaign.join('judge');
  const adjudicator = await campaign.join('adjudicator');
  const { paths } = await ok(admin.get('/api/openapi.json'));
  const [{ id: model }] = await modelsIn(campaign);

  const { sheet } = await campaign.claim(judge);
  const workbook = await judge.post(`${campaign.task}/judging/offline/workbook`, {});
  expect(await contentOf(workbook)).toContain('River Q1?');
  const saved = await campaign.label(judge, sheet.items[0], 'correct');
  expect([JSON.stringify(sheet), await contentOf(workbook), saved.text].join()).not.toMatch(/markmodel|markreason/);
  await ok(admin.patch(`${campaign.path}/home`, { public: true }));
  await ok(admin.post(`${campaign.path}/publications`, { audience: 'public', despiteMissingVerdicts: true }));

  const cell = { unit: 'answer', verdict: 'incorrect', label: 'correct' };
  const values = { campaign: campaign.id, task: 'main', run: run.id, item: sheet.items[0].id, model, ...cell };
  const addresses = new Set(['Q1', 'Q4'].flatMap((question) => addressesIn(paths, { ...values, question })));
  async function sightings(client: Client, among: Iterable<string> = addresses) {
    const seen: string[] = [];
    for (const address of among) {
      const reply = await client.get(address);
      if (reply.status >= 500 || /markmodel|markreason/.test(await contentOf(reply))) seen.push(address);
    }
    return seen;
  }
  for (const client of [judge, adjudicator, team, new Client(server.url)]) expect(await sightings(client)).toEqual([]);
  const ownRoutes = [...addresses].filter((address) => address.startsWith(modelsPath(campaign)));
  expect(await sightings(admin, ownRoutes)).toEqual(ownRoutes);
});

test('an organizer who also judges or adjudicates gets no label on an item that they could still decide', async () => {
  const campaign = await TestCampaign.create(server, rivers([...BY_PEOPLE.slice(4), ...BY_MODEL]));
  await campaign.close();
  const organizer = await campaign.join('organizer');
  const [{ id }] = await modelsIn(campaign);
  const cells = ['correct', 'incorrect'].flatMap((verdict) =>
    ['correct', 'incorrect'].map((label) => `confusion?unit=answer&verdict=${verdict}&label=${label}`),
  );
  const read = async (...addresses: string[]) => {
    const texts = await Promise.all(addresses.map(async (address) => contentOf(await organizer.get(address))));
    return [...new Set(texts.join().match(/(?<=markreason )Q\d \w+/g))].sort();
  };
  const inCard = () => read(...cells.map((cell) => `${modelsPath(campaign)}/${id}/${cell}`));
  const inFiles = () => read(`${modelsPath(campaign)}/${id}/file`, `${campaign.path}/folder`);
  const inPackage = async () => {
    const files = await unzip((await organizer.get(`${campaign.path}/exports/package?task=main&confirm=true`)).bytes);
    return [files['tasks/main/judgments.jsonl'].match(/"role":"model"/g).length, 'tasks/main/WITHHELD.txt' in files];
  };
  // Q1 has no label yet, and Q4's `wrong` is in dispute.
  const settled = ['Q2 right', 'Q2 wrong', 'Q3 right', 'Q3 wrong', 'Q4 right'];
  expect(await inCard()).toEqual(settled);
  expect(await inFiles()).toHaveLength(8);
  expect(await inPackage()).toEqual([8, false]);

  await campaign.addRole(organizer, 'judge');
  expect(await inFiles()).toEqual(settled);
  expect(await inPackage()).toEqual([5, true]);

  await campaign.addRole(organizer, 'adjudicator');
  await campaign.apply(rivers([], { judging: { second_look: 'bot' } }));
  expect([...(await inCard()), ...(await inFiles())]).toEqual([]);

  await ok(organizer.patch(`${campaign.task}/judging/controls`, { ended: true }));
  expect(await inFiles()).toHaveLength(8);
});

const ANSWERS = ['right', 'wrong', 'late'];
const LABELS = ['correct', 'correct', 'incorrect', 'inexact'];

/** What people see and what they cause, over a seeded sequence of steps. With `hasModels`, labels keep arriving. */
async function story(seed: number, hasModels: boolean) {
  const campaign = await TestCampaign.create(
    server,
    rivers([], { judging: { matching: seed % 2 ? 'loose' : 'exact' } }),
  );
  const team = await campaign.join('participant', 'own');
  const people = new Random(seed);
  const models = new Random(seed + 100);
  const seen: unknown[] = [];

  async function changeModels() {
    if (!hasModels) return;
    const name = `bot-${models.draw(2)}`;
    const known = (await modelsIn(campaign)).find((one) => one.name === name);
    if (known && models.draw(4) === 0) return ok(server.admin.delete(`${modelsPath(campaign)}/${known.id}`));
    // In capitals, and on an answer that no run has given yet: neither may show in the pool.
    const rows = RIVERS.flatMap((id) =>
      ANSWERS.map((answer) => [id, answer.toUpperCase(), name, 'model', LABELS[models.draw(4)], '']),
    );
    await ok(sendLabels(campaign, labelTable(rows)));
  }

  await changeModels();
  await campaign.submit(team, 'late.tsv', RIVER_FILES['good.tsv'].replaceAll('right', 'late'));
  await campaign.close();
  const judges = [await campaign.join('judge'), await campaign.join('judge'), await campaign.join('judge')];
  const adjudicator = await campaign.join('adjudicator');
  for (let step = 0; step < 9; step++) {
    await changeModels();
    const judge = judges[people.draw(3)];
    const { sheet } = await campaign.claim(judge);
    const items = sheet?.items.filter(({ mine }) => !mine) ?? [];
    seen.push([sheet?.question.id, items.map(({ answer }) => answer)]);
    for (const item of items) await ok(campaign.label(judge, item, LABELS[people.draw(4)]));

    const view = await adjudicator.get(`${campaign.task}/adjudication/questions/${sheet?.question.id ?? 'Q1'}`);
    const shown = view.body.items ?? [];
    seen.push(shown.map(({ answer, dispute, verdict }) => [answer, dispute, verdict]));
    const disputed = shown.find(({ dispute }) => dispute);
    if (disputed) await ok(campaign.label(adjudicator, disputed, 'incorrect', { comment: 'No' }, 'adjudication'));

    const { tasks } = await ok(server.admin.get(`${campaign.path}/results`));
    seen.push(tasks[0].runs.map(({ name, scores }) => [name, scores]));
    const { agreement } = await campaign.progress();
    // Judges' ids are random, and so is the order of their pairs.
    seen.push(agreement.map(({ measure, value, items: count }) => `${measure} ${value} ${count}`).sort());
  }
  if (hasModels) await reportOf(campaign);
  return seen;
}

test.each([1, 2])('models’ labels change no assignment, verdict, range or agreement (seed %i)', async (seed) => {
  const [without, withModels] = await Promise.all([story(seed, false), story(seed, true)]);
  expect(withModels).toEqual(without);
  expect(JSON.stringify(without)).toContain('"adjudicated":false');
});
