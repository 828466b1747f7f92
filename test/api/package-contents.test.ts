import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { LOIRE, run, type TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

const server = useSharedServer();
const SECRET = 'Which river is kept for next year?';
let campaign: TestCampaign;
let publish;

beforeAll(async () => {
  const taskOf = (id: string, schedule: object, baseline = false) => ({
    id,
    corpus: 'corpus.jsonl',
    questions: baseline ? 'secret.tsv' : 'questions.tsv',
    schedule,
    runs: [{ team: baseline ? 'baseline' : 'Lugdunum', file: 'imported.tsv', baseline }],
  });
  const moreTasks = [
    taskOf('secret', { questions: '2099-01-01 09:00' }, true),
    taskOf('running', { questions: '2020-01-01 09:00' }),
    taskOf('over', { questions: '2020-01-01 09:00', deadline: '2020-02-01 09:00' }),
  ];
  const files = {
    'imported.tsv': run(LOIRE),
    'secret.tsv': tsv(['id', 'type', 'text', 'answers'], ['Q1', 'factual', SECRET, 'Garonne']),
  };
  ({ campaign, publish } = await judgedCampaign(server, { moreTasks, files }));
});

/** The command's outcome, and the tasks of the file that it wrote. */
async function exported(name: string, ...options: string[]) {
  const path = join(server.folder, `${campaign.id}-${name}.zip`);
  const { code, stderr } = await palmares(['export', campaign.id, '--package', path, ...options], server.admin);
  const files = existsSync(path) ? await unzip(await readFile(path)) : {};
  const tasks = Object.keys(files).flatMap((file) => /^tasks\/(.*)\/questions/.exec(file)?.[1] ?? []);
  return { code, stderr, tasks: tasks.sort(), text: JSON.stringify(files) };
}

test('by default a package holds only the tasks with final results, even with --yes', async () => {
  const early = await exported('early', '--yes');
  expect(early).toMatchObject({ code: 1, tasks: [], stderr: expect.stringContaining('No task has final results') });

  await ok(publish({ tasks: ['main'] }));
  const { code, tasks, text, stderr } = await exported('default', '--yes');
  expect([code, tasks]).toEqual([0, ['main']]);
  expect(text).not.toMatch(/next year|Garonne|Lugdunum/);
  expect(stderr).toMatch(/holds task "main"[^]*"secret" is left out[^]*"running" is left out[^]*"over" is left out/);
});

test('any other task needs --yes, after a list of what it gives away', async () => {
  const named = ['secret', 'running', 'over'].flatMap((id) => ['--task', id]);
  const refused = await exported('refused', ...named);
  expect([refused.code, refused.tasks]).toEqual([1, []]);
  expect(refused.stderr).toMatch(
    /"secret" is under embargo.*\n.*"running" still takes runs.*\n.*"over" has no final.*\n.*--yes/,
  );

  const confirmed = await exported('confirmed', '--task', 'secret', '--yes');
  expect(confirmed.tasks).toEqual(['secret']);
  expect(confirmed.text).toContain(SECRET);
});

test("an organizer's workbook holds a task under embargo only if it is named", async () => {
  const workbook = async (query: string) =>
    JSON.stringify(await readWorkbook((await server.admin.get(`${campaign.path}/exports/workbook${query}`)).bytes));
  const whole = await workbook('');
  expect(whole).not.toContain(SECRET);
  expect(whole).toContain('its questions are under embargo');
  expect(await workbook('?task=secret')).toContain(SECRET);
});

test('a task whose scores have moved since its final results leaves the default package until it is published again', async () => {
  await ok(publish({ tasks: ['main'] }));
  await ok(server.admin.patch(`${campaign.task}/questions/Q4`, { withdrawn: 'Ambiguous' }));
  const stale = await exported('stale');
  expect([stale.code, stale.stderr]).toEqual([1, expect.stringContaining('final results that are up to date')]);
  const named = await exported('named', '--task', 'main');
  expect([named.code, named.stderr]).toEqual([1, expect.stringContaining('would differ from publication')]);

  await ok(publish({ tasks: ['main'] }));
  expect((await exported('fresh')).tasks).toEqual(['main']);
});

test('a task that is reopened after its final results leaves the default package', async () => {
  await ok(publish({ tasks: ['main'] }));
  await ok(server.admin.post(`${campaign.task}/open`, { confirm: true }));
  const reply = (query: string) => server.admin.get(`${campaign.path}/exports/package${query}`);
  expect((await reply('')).body.code).toBe('nothing-to-package');
  expect((await reply('?task=main')).body.code).toBe('needs-confirmation');
});
