import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { jsonLines } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { importFolder } from '../support/examples.js';
import { useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { unzip } from '../support/zip.js';

const { parse } = globalThis.requireUnsandboxed('csv-parse/sync');

const textOf = (name: string) => readFileSync(sharedData(`nq301/${name}`), 'utf8');
const recordsIn = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const keyOf = (question: string, answer: string) => `${question} ${answer.toLowerCase().split(/\s+/).join(' ').trim()}`;

/** The campaign's folder, with GPT-4's labels in place of people's. */
function folderWithGpt4() {
  const ids = new Map(recordsIn(textOf('campaign/questions.jsonl')).map(({ id, text }) => [text, id]));
  const rows = parse(textOf('NQ301_gpt-4.tsv'), { delimiter: '\t', columns: true, quote: false }).map((row) => ({
    question: ids.get(row['Question']),
    answer: row['Model answer'],
    role: 'model',
    judge: 'gpt-4',
    label: { Yes: 'correct', No: 'incorrect' }[row['Acceptable?']],
  }));
  const runs = readdirSync(sharedData('nq301/campaign/runs')).map((name) => `runs/${name}`);
  const files = ['campaign.yaml', 'questions.jsonl', ...runs].map((name) => [name, textOf(`campaign/${name}`)]);
  return { ...Object.fromEntries(files), 'judgments.jsonl': jsonLines(...rows.filter(({ label }) => label)) };
}

/** The items that both judges labelled, with what each person said. */
function labelledByPeople() {
  const items = new Map<string, Record<string, string>>();
  for (const { question, answer, judge, role, label } of recordsIn(textOf('campaign/judgments.jsonl'))) {
    const key = keyOf(question, answer);
    items.set(key, { ...items.get(key), [role ?? judge]: label });
  }
  return new Map([...items].filter(([, labels]) => labels['judge-1'] && labels['judge-2']));
}

describeWithData('nq301')('nq301 with GPT-4 as second judge', () => {
  const server = useSharedServer();

  test('takes at most 1.35 labels an item, and keeps 98% of the verdicts', async () => {
    const people = labelledByPeople();
    const task = { id: 'main', schedule: { questions: '2020-01-01 09:00' }, judging: { second: 'gpt-4' } };
    const campaign = await importFolder(server, folderWithGpt4(), task);
    await campaign.close();
    const replayed = new Set<string>();
    const given = { 'judge-1': 0, 'judge-2': 0, adjudicator: 0 };

    /** Gives what that person gave in the real campaign. An item that they never saw is left. */
    async function replay(client: Client, name: string, route: string, sheets) {
      const labels = sheets.flatMap(({ question, items }) =>
        items.flatMap(({ id, answer }) => {
          const label = people.get(keyOf(question.id, answer))?.[name];
          if (label) replayed.add(keyOf(question.id, answer));
          return label ? { id: randomUUID(), item: id, label } : [];
        }),
      );
      given[name] = labels.length;
      while (labels.length > 0)
        await ok(client.post(`${campaign.task}/${route}/labels`, { labels: labels.splice(0, 500) }));
    }

    for (const name of ['judge-1', 'judge-2']) {
      const judge = await campaign.join('judge');
      const sheets = [];
      const claim = () =>
        ok(judge.post(`${campaign.task}/judging/claim`, { skip: sheets.map((one) => one.question.id) }));
      for (let { sheet } = await claim(); sheet; { sheet } = await claim()) sheets.push(sheet);
      await replay(judge, name, 'judging', sheets);
      await campaign.progress();
    }
    const adjudicator = await campaign.join('adjudicator');
    const disputes = [];
    for (const { id } of await ok(adjudicator.get(`${campaign.task}/adjudication`))) {
      const { question, items } = await ok(adjudicator.get(`${campaign.task}/adjudication/questions/${id}`));
      disputes.push({ question, items: items.filter(({ dispute }) => dispute) });
    }
    await replay(adjudicator, 'adjudicator', 'adjudication', disputes);

    const files = await unzip(
      (await server.admin.get(`${campaign.path}/exports/package?task=main&confirm=true`)).bytes,
    );
    const verdicts = recordsIn(files['tasks/main/verdicts.jsonl']);
    const now = new Map(verdicts.map(({ question, answer, label }) => [keyOf(question, answer), label]));
    const before = (key: string) => people.get(key).adjudicator ?? people.get(key)['judge-1'];
    const share = (isOne: (key: string) => boolean) => [...replayed].filter(isOne).length / replayed.size;
    const unchanged = share((key) => now.get(key) === before(key));
    const labelsAnItem = (given['judge-1'] + given['judge-2'] + given.adjudicator) / replayed.size;
    const { second, disputed } = await campaign.progress();
    const spared = verdicts.filter(({ source }) => source === 'model').map((one) => keyOf(one.question, one.answer));
    const missed = spared.filter((key) => people.get(key)['judge-2'] !== now.get(key)).length / spared.length;
    if (process.env.SHOW_FIGURES) {
      const withPeopleAlone = 2 + share((key) => 'adjudicator' in people.get(key));
      const onePerson = share((key) => people.get(key)['judge-1'] === before(key));
      const figures = {
        items: replayed.size,
        given,
        labelsAnItem,
        unchanged,
        withPeopleAlone,
        onePerson,
        second,
        missed,
      };
      process.stderr.write(`${JSON.stringify(figures)}\n`);
    }

    expect([replayed.size > 1300, now.size, disputed]).toEqual([true, replayed.size, 0]);
    expect(labelsAnItem).toBeLessThanOrEqual(1.35);
    expect(unchanged).toBeGreaterThanOrEqual(0.98);
    // The audit's interval holds what the second judge really said of the verdicts that were never shown to them.
    expect(missed).toBeGreaterThan(second.audit.rate.low);
    expect(missed).toBeLessThan(second.audit.rate.high);
  });
});
