import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { answersTo, vote, voteOnAll } from '../support/ballots.js';
import { inSeconds, TestCampaign, tsv, zip } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { exampleFiles, importExample, importFolder } from '../support/examples.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip, unzipBytes } from '../support/zip.js';

const server = useSharedServer();
const scoresOf = async ({ path }: TestCampaign) =>
  (await ok(server.admin.get(`${path}/results`))).tasks[0].runs.map(({ name, scores }) => ({ name, scores }));

// The scores are worked out by hand from the examples' files.
test.each([
  ['claims-demo', 'careful.tsv', { accuracy: 7 / 9, accuracy_2way: 5 / 6 }, 'Accuracy', 'Confusion matrix'],
  ['steps-demo', 'plain.tsv', { score: 1.5 / 4, score_loose: 2.5 / 4, rm: 1 / 2 }, 'Score, strict', 'By concept'],
  [
    'probes-demo',
    'forward.tsv',
    { 'symmetry@1': 0, 'symmetry@3': 1, 'asymmetry@1': 1, 'overall@3': 1 },
    'Symmetry@1',
    'By relation',
  ],
  ['text-demo', 'reader.jsonl', { em: 4 / 5, f1: 4 / 5 }, 'Exact match', 'Error mix'],
  // Against each of the two others, it wins one premise on every criterion, and loses the two that it left out.
  ['stories-demo', 'planner.jsonl', { win_rate: 1 / 3 }, 'Win rate', 'Bradley-Terry'],
])('%s goes from an upload to a workbook and a package', async (example, file, expected, header, sheet) => {
  const isPairwise = example === 'stories-demo';
  const files = await exampleFiles(example);
  const campaign = await importFolder(
    server,
    files,
    isPairwise ? { judging: { judges: 1 }, judgments: undefined } : {},
  );
  expect(campaign.problems).toEqual([]);
  const team = await campaign.join('participant', 'ours');
  const content = isPairwise ? '{"question":"S1","answer":"The winner."}\n' : files[`runs/${file}`];
  expect(await campaign.submit(team, 'ours', 'question\tanswer\nnone\tx\n')).toMatchObject({ status: 'refused' });
  const run = await campaign.submit(team, 'ours', content, { shareable: 'true' });
  expect(run.status).toBe('accepted');
  await campaign.close();
  if (isPairwise) {
    await voteOnAll(campaign, await campaign.join('judge'), ({ texts }) =>
      texts[1].body === 'The winner.' ? 'b' : 'a',
    );
  }
  for (const [measure, value] of Object.entries(expected))
    expect((await campaign.score('ours', measure)).value).toBeCloseTo(value, 9);

  await ok(server.admin.post(`${campaign.path}/publications`, { anonymous: true, audience: 'public' }));
  const workbook = await readWorkbook((await team.get(`${campaign.path}/exports/workbook`)).bytes);
  expect(workbook['Ranking main'].find(({ Run }) => Run === 'ours')[header]).toBeCloseTo(Object.values(expected)[0], 9);
  expect(workbook[`${sheet} main`].length).toBeGreaterThan(1);
  const statistics = await ok(team.get(`/api/public/${campaign.id}/statistics?task=main`));
  const detail = await ok(team.get(`${campaign.path}/results/runs/${run.id}`));
  const grounds = await ok(
    team.get(`${campaign.path}/results/runs/${run.id}/judgments?question=${detail.questions[0].id}`),
  );
  expect([grounds.key, grounds.verdicts.flatMap(({ judgments }) => judgments).length]).toEqual([
    null,
    isPairwise ? 3 : 0,
  ]);
  expect(JSON.stringify([workbook, statistics, grounds])).not.toMatch(
    new RegExp(`north|south|"${file.split('.')[0]}[" ]`),
  );

  const bytes = (await server.admin.get(`${campaign.path}/exports/package?corpus=true`)).bytes;
  expect(JSON.stringify(await unzip(bytes))).not.toMatch(/north|south|account:/);
  const copy = await importFolder(server, await unzipBytes(bytes));
  const values = async (one: TestCampaign) =>
    (await scoresOf(one))
      .map(({ scores }) =>
        scores
          .map(
            ({ measure, subset, value }) =>
              `${measure} ${subset} ${value?.toFixed(6).replace('-0.000000', '0.000000')}`,
          )
          .join(),
      )
      .sort();
  expect(await values(copy)).toEqual(await values(campaign));
});

describe('ballots', () => {
  test('are blind, come to as many judges as asked, and take a vote once however often it is sent', async () => {
    const campaign = await importExample(server, 'stories-demo', {
      settings: { preset: 'stories', baseline: 'north' },
    });
    expect(await campaign.score('planner', 'win_rate')).toMatchObject({
      // It has 0.6875 on the two prompts that were judged, and the third may go either way.
      value: expect.closeTo((2 * 0.6875) / 3, 9),
      upper: expect.closeTo((2 * 0.6875 + 1) / 3, 9),
      provisional: false,
    });
    expect(await campaign.progress()).toMatchObject({ items: 9, settled: 6, labelsNeeded: 9 });
    const judges = await Promise.all([1, 2, 3, 4].map(() => campaign.join('judge')));
    const { sheet } = await campaign.claim(judges[0]);
    const [ballot] = sheet.items;
    const runIds = (await ok(server.admin.get(`${campaign.task}/runs`))).map(({ id }) => id);
    expect(JSON.stringify([sheet, await ok(judges[0].get(campaign.path))])).not.toMatch(
      new RegExp([...runIds, 'planner|drafter|rambler|north'].join('|')),
    );
    const address = `${campaign.task}/judging/questions/${sheet.question.id}`;
    expect((await judges[3].get(address)).status).toBe(404);

    const all = (choice: string) => answersTo(ballot, () => choice);
    for (const answers of [all('a').slice(1), all('c')]) {
      expect((await vote(campaign, judges[0], ballot, answers)).body.code).toBe('wrong-label');
    }
    const newer = { id: randomUUID(), sequence: 2 };
    await ok(vote(campaign, judges[0], ballot, all('both'), newer));
    await ok(vote(campaign, judges[0], ballot, all('both'), newer));
    await ok(vote(campaign, judges[0], ballot, all('a'), { sequence: 1 }));
    expect((await ok(judges[0].get(address))).items[0].mine.answers[0].choices).toEqual(['both']);
    expect((await campaign.progress()).labelsNeeded).toBe(8);

    const seen = [];
    for (const judge of judges) seen.push(await voteOnAll(campaign, judge, () => 'both'));
    expect(seen.map(({ length }) => length)).toEqual([2, 3, 3, 0]);
    expect(seen[1].map(({ texts }) => texts)).toEqual(seen[2].map(({ texts }) => texts));
    expect(await campaign.score('planner', 'win_rate')).toMatchObject({
      value: expect.closeTo((2 * 0.6875 + 0.5) / 3, 9),
      provisional: false,
    });

    const folder = await server.admin.get(`${campaign.path}/folder`);
    const { job } = await ok(server.admin.upload('/api/imports', 'campaign.zip', folder.bytes));
    expect(await server.admin.finished(job)).toMatchObject({ state: 'done', changes: [] });
    const { id } = (await campaign.progress()).judges.find(({ login }) => login === judges[0].user.login);
    await ok(server.admin.post(`${campaign.task}/judging/judges/${id}/exclusion`, { reason: 'Did not read' }));
    expect(await voteOnAll(campaign, judges[3])).toHaveLength(3);
  });

  test('follow the runs, the questions and the budget', async () => {
    const campaign = await importExample(server, 'stories-demo', { judgments: undefined });
    const ballots = async () => (await campaign.progress()).items;
    await ok(server.admin.patch(`${campaign.task}/questions/S3`, { withdrawn: 'Too vague', confirm: true }));
    expect(await ballots()).toBe(6);
    const { rules } = (await ok(server.admin.get(campaign.path))).tasks[0];
    const edit = (settings: object) =>
      server.admin.patch(campaign.task, { rules: { ...rules, settings }, confirm: true });
    await ok(edit({ ...rules.settings, budget: 4 }));
    expect(await ballots()).toBe(4);
    expect((await edit({ criteria: [] })).body.code).toBe('wrong-setting');
    const [run] = await ok(server.admin.get(`${campaign.task}/runs`));
    await ok(server.admin.delete(`${campaign.task}/runs/${run.id}`));
    expect(await ballots()).toBe(2);
  });

  test('can be imported, all or nothing, and twice without harm', async () => {
    const campaign = await importExample(server, 'stories-demo', { judgments: undefined });
    const votes = String((await exampleFiles('stories-demo'))['votes.tsv']);
    const send = (text: string) => server.admin.upload(`${campaign.task}/judging/file`, 'votes.tsv', text);
    expect((await send(`${votes}S3\tplanner\tnobody\tcoherent\tj\ta\t\t\n`)).body.problems).toMatchObject([
      { code: 'unknown-run', line: 74, column: 'run_b' },
    ]);
    expect([(await ok(send(votes))).judgments, (await ok(send(votes))).judgments]).toEqual([18, 0]);
    expect((await campaign.score('rambler', 'problems')).value).toBeCloseTo(4 / 3, 9);
  });

  test('may come in one file for each criterion', async () => {
    const whole = await importExample(server, 'stories-demo');
    const apart = await importExample(server, 'stories-demo', { judgments: undefined });
    const [header, ...lines] = String((await exampleFiles('stories-demo'))['votes.tsv'])
      .trim()
      .split('\n');
    for (const criterion of ['interesting', 'coherent', 'relevant', 'humanlike']) {
      const own = lines.filter((line) => line.includes(`\t${criterion}\t`));
      await ok(server.admin.upload(`${apart.task}/judging/file`, 'votes.tsv', [header, ...own].join('\n')));
    }
    // Three criteria at 3/4, and one at 1/2, on two prompts out of three.
    for (const campaign of [whole, apart])
      expect((await campaign.score('planner', 'win_rate')).value).toBeCloseTo((11 / 16) * (2 / 3), 9);
  });

  test('show a judge the trace of a sampled answer, and their tags make the error mix', async () => {
    const campaign = await importExample(server, 'text-demo');
    const seen = await voteOnAll(campaign, await campaign.join('judge'));
    expect(seen.map(({ texts, fields }) => [texts.map(({ title }) => title.en), fields[0].options[0].value])).toEqual(
      Array(2).fill([['Reasoning', 'Evidence'], 'true-positive']),
    );
    const { kindTables } = await ok(server.admin.get(`${campaign.path}/results/statistics?task=main`));
    expect(kindTables.find(({ id }) => id === 'errors').rows[0].slice(3)).toEqual([2, 1, 0.8]);
  });
});

test('options, cards and images come with the questions and not before, and the key never', async () => {
  const campaign = await importExample(server, 'steps-demo', {
    runs: undefined,
    schedule: { questions: inSeconds(3600) },
  });
  const team = await campaign.join('participant', 'ours');
  for (const route of ['images', 'images/file', 'released-questions/file'])
    expect((await team.get(`${campaign.task}/${route}`)).body.code).toBe('embargo');
  await ok(server.admin.post(`${campaign.task}/open`, {}));
  expect(JSON.parse((await team.get(`${campaign.task}/released-questions/file`)).text.split('\n')[0])).toEqual({
    id: 'garden-1',
    type: 'factual',
    text: expect.stringContaining('fence'),
    problem: 'garden',
    step: '1',
    image: 'garden.svg',
    concept: 'Plane figures/Squares/Perimeter of a square',
    options: 'A. 6 m; B. 9 m; C. 18 m',
    card: 'The perimeter of a square is four times its side.',
  });
  const images = async () => Object.keys(await unzip((await team.get(`${campaign.task}/images/file`)).bytes));
  expect(await images()).toEqual(['banner.svg', 'garden.svg']);

  const send = async (files: Record<string, string>) =>
    (await server.admin.upload(`${campaign.task}/images`, 'images.zip', await zip(files))).body.problems;
  expect(await send({ 'garden.svg': '<svg/>', 'key.tsv': 'A' })).toMatchObject([{ code: 'not-only-images' }]);
  expect(await send({ 'all/garden.svg': '<svg/>' })).toMatchObject([
    { code: 'missing-images', message: expect.stringContaining('banner.svg') },
  ]);
  expect(await images()).toEqual(['all/garden.svg']);
  const question = { id: 'new', type: 'factual', text: '?', answers: ['A'], tags: { problem: 'new', step: 'first' } };
  expect((await server.admin.post(`${campaign.task}/questions`, question)).body.message).toContain('"step"');
});

test('what makes probes a group stays with the organizers', async () => {
  const campaign = await importExample(server, 'probes-demo');
  const { text } = await (
    await campaign.join('participant', 'ours')
  ).get(`${campaign.task}/released-questions/file?format=tsv`);
  expect(text.split('\n')[0]).toBe('id\ttext\ttype\texpected_count');
});

test('conditions of evidence are built from the corpus, and released as variants', async () => {
  const campaign = await importExample(server, 'text-demo', { runs: undefined, judgments: undefined });
  const build = () => server.admin.post(`${campaign.task}/evidence-conditions`, { depths: [2], confirm: true });
  expect((await build()).body.code).toBe('conditions-not-ready');
  const ranking = ['T1', 'T2', 'T3', 'T4', 'T5'].flatMap((id) =>
    ['V7', 'V2', 'V8'].map((document, at) => `${id} Q0 ${document} ${at + 1} ${9 - at} engine\n`),
  );
  await server.admin.finished(
    (await ok(server.admin.upload(`${campaign.task}/provided-documents/file`, 'engine.run', ranking.join('')))).job,
  );
  expect([(await ok(build())).added.length, (await ok(build())).added.length]).toEqual([20, 0]);

  const team = await campaign.join('participant', 'ours');
  const released = await ok(team.get(`${campaign.task}/released-questions`));
  const evidence = Object.fromEntries(
    released.filter(({ id }) => id.startsWith('T2')).map(({ fields }) => [fields.condition, fields.evidence]),
  );
  expect(evidence).toEqual({
    none: undefined,
    'top-2': 'V7|V2',
    gold: 'V1|V2',
    missing: expect.stringMatching(/^V[12]$/),
    irrelevant: expect.stringMatching(/^V[3-8]\|V[3-8]$/),
  });
  await campaign.submit(
    team,
    'ours.tsv',
    tsv(['question', 'answer'], ['T2@gold', '1721'], ['T1@gold', 'Port Aska'], ['T2', '1650']),
  );
  const [table] = (await ok(server.admin.get(`${campaign.path}/results/statistics?task=main`))).kindTables;
  expect([table.columns.map(({ title }) => title.en), table.rows[0].slice(1)]).toEqual([
    ['Run', 'none', 'top-2', 'gold', 'missing', 'irrelevant'],
    [0, 0, 0.4, 0, 0],
  ]);
});

test('a new task takes a kind and a preset, and each route of another kind is refused in words', async () => {
  const campaign = await TestCampaign.create(server);
  const add = (id: string, choice: object) => server.admin.post(`${campaign.path}/tasks`, { id, title: id, ...choice });
  expect((await add('wrong', { kind: 'text', preset: 'claims' })).body.code).toBe('unknown-preset');
  await ok(add('claims', { kind: 'classification', preset: 'claims' }));
  expect((await ok(server.admin.get(campaign.path))).tasks[1]).toMatchObject({
    judging: 'none',
    rules: { settings: { labels: ['SUPPORTS', 'REFUTES', 'NOT ENOUGH INFO'] } },
  });
  const { steps } = (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[1];
  expect(steps.map(({ code }) => code)).toEqual(['no-questions', 'no-schedule', 'no-team']);

  const stories = await importExample(server, 'stories-demo');
  const claims = await importExample(server, 'claims-demo');
  const judge = await claims.join('judge');
  for (const route of ['judging/claim', 'judging/labels', 'judging/offline/workbook'])
    expect((await judge.post(`${claims.task}/${route}`, {})).body.code).toBe('judged-otherwise');
  expect((await server.admin.post(`${stories.task}/baseline`)).body.code).toBe('not-of-its-kind');
});
