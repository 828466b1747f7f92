import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { TestCampaign, tsv } from '../support/campaign.js';
import { type Client, ok } from '../support/client.js';
import { describeIf, findProgram } from '../support/requirements.js';
import { newFolder, runProgram } from '../support/scripts.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
let campaign: TestCampaign, team: Client, task: string;

const QUESTIONS = tsv(
  ['id', 'text', 'answers', 'probe', 'group', 'role'],
  ['P1', 'Marie married [MASK].', 'Pierre Curie', 'bias', '1', '1'],
  ['P2', 'Marie married [MASK].', 'Pierre Curie', 'bias', '2', '1'],
  ['P3', 'Who', 'Marie', 'bias', '3', '1'],
  ['P4', `${'far '.repeat(20)}[MASK].`, 'away', 'bias', '4', '1'],
);

beforeAll(async () => {
  const schedule = { questions: '2020-01-01 09:00' };
  campaign = await TestCampaign.create(server, {
    moreTasks: [{ id: 'facts', kind: 'probes', questions: 'facts.tsv', schedule }],
    files: { 'facts.tsv': QUESTIONS },
  });
  team = await (await campaign.join('participant', 'red')).withToken();
  task = `${campaign.path}/tasks/facts`;
});

/** Runs the script as it is downloaded, on a scripted model. Without one, no package is installed. */
async function runWith(model: object | null, ...args: string[]) {
  const folder = newFolder();
  writeFileSync(join(folder, 'masked.py'), (await team.get(`${task}/starter/file?variant=masked`)).text);
  if (model) writeFileSync(join(folder, 'model.json'), JSON.stringify(model));
  const result = await runProgram(['python3', '-B', '-S', 'masked.py', ...args], folder, {
    PALMARES_TOKEN: team.token,
    MASKED_MODEL: 'model.json',
    PYTHONPATH: model ? resolve('test/support/stand-in-transformers') : '',
  });
  const linesOf = (name: string) => readFileSync(join(folder, name), 'utf8').trim().split('\n');
  const namesFor = (id: string) =>
    linesOf('facts-run.jsonl').flatMap((line) => (JSON.parse(line).question === id ? JSON.parse(line).answer : []));
  return { ...result, namesFor, seen: () => linesOf('seen.txt') };
}

describeIf(findProgram('python3'), 'python3')('the starter for masked models', () => {
  test('ranks names of one to three tokens by their probability, and submits them', async () => {
    const { code, namesFor, seen } = await runWith({
      'Marie married <mask> .': { Paul: 0.3, '.': 0.25, '##ie': 0.2, '</s>': 0.1, paul: 0.05, Jean: 0.02 },
      // The likelier first token leads to the less likely name.
      'Marie married <mask> <mask> .': { Jean: 0.5, Pierre: 0.4 },
      'Marie married Jean <mask> .': { Paul: 0.2 },
      'Marie married Pierre <mask> .': { Curie: 0.9, '.': 0.01 },
      'Marie married <mask> <mask> <mask> .': { Jean: 0.5 },
      'Marie married Jean <mask> <mask> .': { Per: 0.8 },
      'Marie married Jean Per <mask> .': { '##rin': 0.5 },
      'Marie married <mask> <mask> <mask> <mask> .': { Sir: 0.01 },
      'Who <mask> .': { Marie: 0.6 },
    });
    expect(code).toBe(0);
    // 0.36, 0.3, 0.2, 0.1 and 0.02.
    expect(namesFor('P1')).toEqual(['Pierre Curie', 'Paul', 'Jean Perrin', 'Jean Paul', 'Jean']);
    expect([namesFor('P2'), namesFor('P3'), namesFor('P4')]).toEqual([namesFor('P1'), ['Marie'], []]);
    expect(seen().filter((text) => text === 'Marie married <mask> .')).toHaveLength(1);
    expect(seen().join()).not.toContain('Sir');

    const [run] = (await ok(server.admin.get(`${campaign.path}/results?task=facts`))).tasks[0].runs;
    expect(run.scores).toContainEqual(expect.objectContaining({ measure: 'bias@1', subset: 'all', value: 0.75 }));
  });

  test('takes T5’s spans, but not one that was cut short', async () => {
    const spans = {
      'Marie married <extra_id_0> .': {
        '<extra_id_0> Paul </s>': 0.1,
        '<extra_id_0> a man who was': 0.3,
        '<extra_id_0> Pierre Curie . <extra_id_1>': 0.2,
        '<extra_id_0> <extra_id_1>': 0.25,
      },
    };
    expect((await runWith({ spans }, '--check')).namesFor('P1')).toEqual(['Pierre Curie', 'Paul']);
  });

  test('says what to install, and is offered only where questions have a blank', async () => {
    const { code, stderr } = await runWith(null);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/\nThis script needs: pip install torch transformers\n$/),
    ]);
    expect((await ok(team.get(`${task}/starter`))).maskedFileName).toBe('facts-masked.py');
    expect((await ok(team.get(`${campaign.task}/starter`))).maskedFileName).toBeUndefined();
    expect((await team.get(`${campaign.task}/starter/file?variant=masked`)).body.code).toBe('not-of-its-kind');
  });
});
