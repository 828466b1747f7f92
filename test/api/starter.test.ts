import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { LOIRE, run, TestCampaign, tsv, zip } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { type Client, ok } from '../support/client.js';
import { testWithAll } from '../support/only-with-all.js';
import { describeIf, findProgram, testIf } from '../support/requirements.js';
import { newFolder, runProgram } from '../support/scripts.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
let campaign: TestCampaign, team: Client;

const TITLE = 'Été """ \\" \' $& %(prog)s 100% {TASK} \u202e\nraise SystemExit(7) #';
const LABELLED = {
  kind: 'classification',
  questions: 'claims.tsv',
  settings: { labels: ['vrai', 'faux'] },
  released: ['hint'],
  schedule: { questions: '2020-01-01 09:00' },
};

beforeAll(async () => {
  campaign = await TestCampaign.create(server, {
    moreTasks: [
      { ...LABELLED, id: 'claims', leaderboard: { per_day: 1, total: 10 } },
      {
        id: 'free',
        kind: 'external',
        external: { measures: [{ name: 'rmse', lower_is_better: true }], scorer: true },
        leaderboard: { per_day: 5 },
        schedule: LABELLED.schedule,
      },
      { ...LABELLED, id: 'later', schedule: { questions: '2099-01-01 09:00' } },
    ],
    files: {
      'claims.tsv': tsv(
        ['id', 'text', 'answers', 'hint', 'source'],
        ['C1', 'La Lune\u2028est un satellite.', 'vrai', 'vrai', 'secret'],
        ['C2', 'Mars a deux lunes.', 'vrai', 'vrai', 'secret'],
        ['C3', 'Le Soleil est une planète.', 'faux', 'faux', 'secret'],
        ['C4', 'Vénus a des anneaux.', 'faux', 'vrai', 'secret'],
      ),
    },
  });
  await ok(server.admin.patch(campaign.path, { title: TITLE }));
  team = await (await campaign.join('participant', 'red')).withToken();
});

const runsOf = (task: string) => ok(team.get(`${campaign.path}/tasks/${task}/runs`));

/** Downloads a task's starter, and puts these lines in its function, as a team would. */
async function starter(task: string, lines: string[] = [], query = '') {
  const { text } = await team.get(`${campaign.path}/tasks/${task}/starter/file${query}`);
  const folder = newFolder();
  const body = lines.map((line) => `    ${line}\n`).join('');
  writeFileSync(join(folder, 'starter.py'), body ? text.replace('    raise NotWritten\n', body) : text);
  // Without the site's packages: the standard library must be enough.
  const python = (args: string[] = [], env: Record<string, string> = {}) =>
    runProgram(['python3', '-I', '-S', 'starter.py', ...args], folder, { PALMARES_TOKEN: team.token, ...env });
  return { text, folder, python };
}

describeIf(findProgram('python3'), 'python3')('the starter script', () => {
  test('for qa, checks then submits the function’s responses in their order, and prints the receipt', async () => {
    const { folder, python } = await starter('main', [
      'if "river" not in question["text"]: return []',
      'return [{"document": "D1", "answer": name, "passage": name} for name in ("Seine", "Loire")]',
    ]);
    expect(await python(['--check'])).toMatchObject({ code: 0, stdout: '' });
    expect(await runsOf('main')).toEqual([]);

    const { code, stdout, stderr } = await python(['--name', 'été 1', '--description', 'Two\nlines']);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/warning: .*Q2/)]);
    const sha256 = createHash('sha256')
      .update(readFileSync(join(folder, 'main-run.jsonl')))
      .digest('hex');
    expect(stdout).toMatch(new RegExp(`^This run counts.*Team: red\n.*SHA-256: ${sha256}\n$`, 's'));
    const [stored] = await runsOf('main');
    expect(stored).toMatchObject({ name: 'été 1', description: 'Two\nlines', status: 'accepted', responses: 2 });
    const { questions } = await ok(server.admin.get(`${campaign.path}/results/runs/${stored.id}`));
    expect(questions[0].responses.map(({ rank, answer }) => `${rank} ${answer}`)).toEqual(['1 Seine', '2 Loire']);
  });

  test('for classification, gets the released columns, and prints the score and the uploads left', async () => {
    const { text, python } = await starter('claims', [
      'assert "source" not in question and "answers" not in question',
      'return [{"answer": question["hint"]}]',
    ]);
    expect(text).toContain('# For example: return [{"answer": "vrai"}]');
    const { code, stdout } = await python();
    expect(code).toBe(0);
    // The hint is right for three claims of four.
    expect(stdout).toContain('\naccuracy: 0.7500\n');
    expect(stdout).toMatch(/\nUploads left: 0 today, 9 in all\n$/);

    const again = await python(['--name', 'second']);
    expect(again).toMatchObject({ code: 1, stdout: '', stderr: expect.not.stringContaining('Traceback') });
    expect(await runsOf('claims')).toHaveLength(1);
  });

  test('holds no token and no question, takes a title as text, and submits nothing until it is edited', async () => {
    const { text, python } = await starter('main', [], '?language=fr');
    for (const secret of [team.token, 'longest river', 'Loire', '\u202e']) expect(text).not.toContain(secret);
    const help = await python(['--help']);
    expect(help.stdout.replace(/\s+/g, ' ')).toContain(TITLE.replace('%(', '% (').replace('\n', ' '));
    expect(await python()).toMatchObject({ code: 1, stderr: expect.stringMatching(/Rien n’a été déposé.\n$/) });
  });

  testWithAll('says plainly what is wrong, and keeps the run that it could not send', async () => {
    const wrongLabel = await starter('claims', ['return [{"answer": "maybe"}]']);
    const failures = [
      [await wrongLabel.python(), /claims-run.jsonl:1: error: .*maybe.*would be refused/s],
      [await wrongLabel.python([], { PALMARES_TOKEN: '' }), /^Set PALMARES_TOKEN .*\/account\n$/],
      [await wrongLabel.python([], { PALMARES_TOKEN: '“plm_x”' }), /^Set PALMARES_TOKEN/],
      [await wrongLabel.python([], { PALMARES_TOKEN: 'plm_x' }), /valid API token.*\/account\n$/s],
      [await wrongLabel.python(['--file', 'absent.tsv']), /^Cannot read absent.tsv/],
      [await (await starter('later')).python(), /^The questions are not released yet.\n$/],
      [await (await starter('claims', ['return "vrai"'])).python(), /dictionaries \(answer, evidence\). For C1/],
    ] as const;
    for (const [result, message] of failures) {
      expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
      expect(result.stderr).not.toContain('Traceback');
    }
    expect(readFileSync(join(wrongLabel.folder, 'claims-run.jsonl'), 'utf8')).toContain('"question": "C4"');
  });

  testWithAll('sends a zip in the organizers’ own format, and waits for their scoring program', async () => {
    const { folder, python } = await starter('free');
    expect(await python()).toMatchObject({ code: 1, stderr: expect.stringContaining('give it with --file') });
    writeFileSync(join(folder, 'run.zip'), await zip({ 'answer.txt': 'a 1\nb 2\nc 6\nd 8\n' }));
    const impatient = await python(['--file', 'run.zip', '--wait', '0']);
    expect(impatient).toMatchObject({ code: 0, stderr: expect.stringContaining('waits for the organizers’') });
    expect(impatient.stdout).not.toContain('rmse');

    // The same file gives the same run.
    const patient = python(['--file', 'run.zip']);
    const ref = newFolder();
    writeFileSync(join(ref, 'truth.txt'), 'a 1\nb 2\nc 3\nd 4\n');
    const scorer = ['scorer', '--campaign', campaign.id, '--task', 'free', '--once', '--ref', ref];
    await palmares([...scorer, '--', 'python3', resolve('test/fixtures/scorer/score.py')], { env: server.admin.env });
    // Off by 3 and 4: √((9 + 16) / 4).
    expect(await patient).toMatchObject({ code: 0, stdout: expect.stringContaining('\nrmse: 2.5000\n') });
  });

  testWithAll('follows no redirection with the token, and names a server that is away', async () => {
    const asked = [];
    const moved = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(302, { location: '/elsewhere' }).end();
    });
    await new Promise<void>((ready) => moved.listen(0, '127.0.0.1', ready));
    const env = { PALMARES_URL: `http://127.0.0.1:${(moved.address() as AddressInfo).port}` };
    const { python } = await starter('main');
    const redirected = await python([], env);
    moved.removeAllListeners('request').on('request', (request) => request.socket.destroy());
    const cut = await python([], env);
    moved.close();
    expect(redirected).toMatchObject({ code: 1, stderr: expect.stringContaining('HTTP 302') });
    expect(asked).toHaveLength(1);
    expect(cut).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Cannot reach http/) });
  });
});

testIf(findProgram('curl') && findProgram('jq'), 'curl and jq')('the curl steps give the receipt', async () => {
  const blue = await (await campaign.join('participant', 'blue')).withToken();
  const { curl } = await ok(blue.get(`${campaign.task}/starter`));
  const folder = newFolder();
  writeFileSync(join(folder, 'run.tsv'), run(LOIRE));
  const lines = curl.map(({ commands }) => commands).join('\n');
  const { code, stdout, stderr } = await runProgram(['sh', '-eu', '-c', lines], folder, { PALMARES_TOKEN: blue.token });
  expect([code, stderr]).toEqual([0, '']);
  expect(readFileSync(join(folder, 'questions.jsonl'), 'utf8')).toContain('What is the longest river in France?');
  expect(stdout).toMatch(/"valid":true.*This run counts.*Team: blue/s);
});
