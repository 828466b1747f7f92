import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { campaignFolder, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
let campaign: TestCampaign;

function command(line: string) {
  return palmares(line.split(' '), { env: server.admin.env, cwd: server.folder });
}

beforeAll(async () => {
  campaign = new TestCampaign(server, 'known');
  await campaign.apply();
  await campaign.invitation('participant', 'lutece');
  await writeFile(join(server.folder, 'run.tsv'), run(LOIRE));
});

test('campaign apply says that a task is a draft, until it has dates', async () => {
  async function apply(options) {
    await mkdir(join(server.folder, 'folder'), { recursive: true });
    for (const [name, content] of Object.entries(campaignFolder(`${campaign.id}-new`, options)))
      await writeFile(join(server.folder, 'folder', name), content);
    return (await command('campaign apply folder --yes')).stdout;
  }
  expect(await apply({ task: { schedule: undefined } })).toMatch(/Task main is a draft: judges and teams .* schedule/);
  expect(await apply({})).toMatch(/is up to date\.\n$/);
});

test('submit --team creates a team only with --new-team', async () => {
  const submit = (flags: string) => command(`submit run.tsv --campaign known --task main --team ${flags}`);
  const teams = async () => (await ok(server.admin.get(`${campaign.path}/people`))).teams;
  expect(await submit('lutce')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no team "lutce". Teams: lutece\..*--new-team/),
  });
  expect(await teams()).toHaveLength(1);
  expect((await submit('LUTECE')).stdout).toContain('of team lutece was accepted');
  expect((await submit('massalia --new-team')).stdout).toContain('of team massalia was accepted');
  expect(await teams()).toHaveLength(2);
});

const NO_CAMPAIGN = 'There is no campaign "nope", or you are not a member of it.';
const NO_TASK = 'There is no task "nope" in campaign "known". Tasks: main.';

test.each([
  ['results nope', NO_CAMPAIGN],
  ['export nope --xlsx r.xlsx', NO_CAMPAIGN],
  ['download nope --task main', NO_CAMPAIGN],
  ['results known --task nope', NO_TASK],
  ['submit run.tsv --campaign known --task nope', NO_TASK],
  ['submit . --campaign known --task main', 'Cannot read .: it is a folder.'],
  ['submit absent.tsv --campaign known --task main', 'Cannot read absent.tsv: it does not exist.'],
  ['export known --xlsx absent/r.xlsx', 'Cannot write absent/r.xlsx: its folder does not exist.'],
  [
    'download known --task main --out run.tsv',
    'Cannot write run.tsv/main-questions.jsonl: a part of its path is not a folder.',
  ],
])('%s says what is wrong', async (line, message) => {
  expect(await command(line)).toMatchObject({ code: 1, stderr: `${message}\n` });
});
