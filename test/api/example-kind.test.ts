import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { answersTo, vote, voteOnAll } from '../support/ballots.js';
import { inSeconds, TestCampaign, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { buildWithExample, node } from '../support/example-kind.js';
import { sendFolder } from '../support/folders.js';
import { partOf, says } from '../support/grading.js';
import { TestServer } from '../support/server.js';
import { useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();
let server: TestServer;
beforeAll(async () => {
  server = new TestServer({ program: await buildWithExample() });
  await server.create();
});
afterAll(() => server?.destroy());

test("the manual's example kind goes from an upload, through a dispute and an appeal, to the package", async () => {
  const campaign = await TestCampaign.create(server, {
    task: { kind: 'summaries', corpus: undefined },
    files: {
      'questions.tsv': tsv(
        ['id', 'text'],
        ['T1', 'One text.'],
        ['T2', 'Another.'],
        ['T3', 'A third.'],
        ['T4', 'The last.'],
      ),
    },
  });
  const team = await campaign.join('participant', 'team-1');
  const content = tsv(['question', 'answer'], ['T1', 'Good.'], ['T2', 'Doubtful.'], ['T3', 'Misjudged.']);
  const run = await campaign.submit(team, 'brief.tsv', content, { shareable: 'true' });
  await campaign.close();
  const range = async () => {
    const { value, upper } = await campaign.score('brief', 'faithful');
    return [value, upper];
  };
  expect(await range()).toEqual([0, 3 / 4]);

  for (const accepted of [['Good.', 'Doubtful.'], ['Good.']]) {
    const choose = ({ texts }) => (accepted.includes(texts[1].body) ? 'faithful' : 'unfaithful');
    await voteOnAll(campaign, await campaign.join('judge'), choose);
  }
  expect(await range()).toEqual([1 / 4, 2 / 4]);
  const progress = await campaign.progress();
  expect(progress).toMatchObject({ settled: 2, disputed: 1 });
  // Both say faithful once and unfaithful once, and differ once: (2/3 - 4/9) / (1 - 4/9).
  expect(progress.agreement).toContainEqual({
    unit: 'faithfulness',
    measure: 'cohen_kappa',
    value: expect.closeTo(0.4),
    items: 3,
  });

  const adjudicator = await campaign.join('adjudicator');
  const [disputed] = (await ok(adjudicator.get(`${campaign.task}/adjudication/questions/T2`))).items;
  expect(disputed).toMatchObject({ dispute: 'label', labels: { length: 2 } });
  await ok(
    vote(
      campaign,
      adjudicator,
      disputed,
      answersTo(disputed, () => 'faithful'),
      {},
      'adjudication',
    ),
  );
  expect(await range()).toEqual([2 / 4, 2 / 4]);

  const publish = (terms: object) => ok(server.admin.post(`${campaign.path}/publications`, terms));
  await publish({ stage: 'preliminary', appealsUntil: inSeconds(3600) });
  const judgedT3 = async () =>
    (await ok(team.get(`${campaign.path}/results/runs/${run.id}`))).questions[2].responses[0].judged;
  expect(await judgedT3()).toEqual({ label: 'unfaithful', appeal: 'possible' });
  const appeal = await ok(
    team.post(`${campaign.task}/appeals`, { run: run.id, question: 'T3', rank: 1, reasons: 'Read it again.' }),
  );
  expect(await judgedT3()).toEqual({ label: 'unfaithful', appeal: 'waiting' });
  const cases = `${campaign.task}/adjudication/appeals/${appeal.id}`;
  const file = await adjudicator.get(cases);
  expect(file.body.sheet.items).toMatchObject([{ texts: [{ body: 'A third.' }, { body: 'Misjudged.' }] }]);
  expect(file.text).not.toMatch(new RegExp(`brief|team-1|${run.id}`));
  const rule = (label: string) =>
    adjudicator.post(`${cases}/decision`, { outcome: 'changed', label, reply: 'It is faithful.' });
  expect((await rule('splendid')).body.code).toBe('wrong-label');
  await ok(rule('faithful'));
  await publish({ stage: 'final', despiteOpenAppeals: true });

  const [zip, again] = ['package.zip', 'again.tsv'].map((name) => join(server.folder, name));
  await writeFile(zip, (await server.admin.get(`${campaign.path}/exports/package`)).bytes);
  await writeFile(again, content);
  const { stdout } = await node(server.options.program, 'score', again, '--package', zip, '--json');
  // A new run has no vote yet.
  expect(JSON.parse(stdout).scores).toMatchObject([{ run: 'again', value: 0, upper: 3 / 4 }]);

  model.script = (request) => says(partOf(request, 'Summary') === 'Good.' ? 'faithful' : 'unfaithful');
  const grader = ['--endpoint', model.url, '--model', 'small', '--no-cache'];
  const graded = await node(server.options.program, 'score', again, '--package', zip, ...grader, '--json');
  // People found all three summaries faithful.
  expect(JSON.parse(graded.stdout)).toMatchObject({
    scores: [{ with_model: { value: 1 / 4, upper: 1 / 4 } }],
    grader: { check: { agreement: [{ unit: 'faithfulness', items: 3, accuracy: 1 / 3 }] } },
  });

  const create = { id: 'copy', title: 'Copy', runs: true };
  expect(await sendFolder(server.admin, await readFile(zip), { create, confirm: true })).toMatchObject({
    state: 'done',
  });
  const { tasks } = await ok(server.admin.get('/api/campaigns/copy/results'));
  expect(tasks[0].runs).toMatchObject([{ name: 'brief', scores: [{ value: 3 / 4, upper: 3 / 4 }] }]);
});
