import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { campaignFolder, QUESTIONS, run, TestCampaign, zip } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import {
  ALL_FORMS,
  DOCUMENTS,
  expectedOf,
  type Files,
  isFolder,
  MAIN_FORMS,
  tar,
  under,
} from '../support/corpus-forms.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
const contentOf = (name: string) => ALL_FORMS.find((form) => form.name === name)!.content;
const documentsOf = async (task: string) => (await ok(server.admin.get(`${task}/corpus/preview`))).documents;
const finished = async (request) => server.admin.finished((await ok(request)).job);

async function onDisk(name: string, files: Files) {
  const root = join(server.folder, name);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  return root;
}

test('each form of corpus can be uploaded', async () => {
  const forms = MAIN_FORMS.filter(({ content }) => !isFolder(content));
  const moreTasks = forms.map(({ name }) => ({ id: name, questions: [] }));
  const { path } = await TestCampaign.create(server, { moreTasks });
  for (const form of forms) {
    const task = `${path}/tasks/${form.name}`;
    const { state, problems } = await finished(
      server.admin.upload(`${task}/corpus/file`, form.name, form.content as Buffer),
    );
    expect([form.name, state, problems.map(({ code }) => code)]).toEqual([form.name, 'done', form.warnings ?? []]);
    expect(await documentsOf(task)).toEqual(expectedOf(form));
  }
});

test('an archive with a repeated id is refused, and the corpus stays', async () => {
  const { task } = await TestCampaign.create(server);
  const twice = await zip({ a: contentOf('trec') as string, b: contentOf('native') as string });
  const { state, problems } = await finished(
    server.admin.upload(`${task}/corpus/file`, 'c.zip', twice, { confirm: 'true' }),
  );
  expect(state).toBe('failed');
  expect(problems[0]).toMatchObject({ file: 'c.zip/b', line: 1, message: expect.stringContaining('c.zip/a, line 1') });
  expect(await documentsOf(task)).toHaveLength(3);
});

test('campaign.yaml may name a folder or an archive, applied or zipped on a Mac', async () => {
  const files = campaignFolder('folders', {
    task: { corpus: 'disk/' },
    moreTasks: ['texts', 'beir', 'pages.tgz'].map((corpus) => ({ id: corpus, corpus, questions: [] })),
    files: {
      ...Object.assign({}, ...['disk', 'texts', 'beir'].map((name) => under(name, contentOf(name) as Files))),
      'pages.tgz': contentOf('pages-tgz') as Buffer,
    },
  });
  const root = await onDisk('folders', files);
  await symlink(await onDisk('outside', { 'private.txt': 'x' }), join(root, 'texts', 'link'));
  const apply = async () => JSON.parse((await palmares(['campaign', 'apply', root, '--json'], server.admin)).stdout);
  expect((await apply()).problems).toMatchObject([{ file: 'texts/link', code: 'skipped-entry' }]);
  for (const task of ['main', 'texts', 'beir', 'pages.tgz']) {
    const documents = await documentsOf(`/api/campaigns/folders/tasks/${task}`);
    expect(documents).toMatchObject(DOCUMENTS.map(({ id, text }) => ({ id, text })));
  }
  expect((await apply()).changes).toEqual([]);

  const send = async (more: Files) =>
    finished(
      server.admin.upload('/api/imports', 'c.zip', await zip(under('folders', { ...files, ...more })), {
        confirm: 'true',
      }),
    );
  expect(await send({ 'disk/.DS_Store': '\0' })).toMatchObject({ state: 'done', changes: [], problems: [] });
  expect((await send({ 'texts/3-1.txt': 'Trois' })).changes).toHaveLength(1);
  expect(await documentsOf('/api/campaigns/folders/tasks/texts')).toHaveLength(3);
});

test('only a corpus may be a folder', async () => {
  const job = await new TestCampaign(server).apply({ task: { guidelines: 'notes' }, files: { 'notes/a.md': 'x' } });
  expect(job).toMatchObject({ state: 'failed', problems: [{ file: 'campaign.yaml', column: 'guidelines' }] });
});

test('check --corpus takes a folder or an archive, and leaves no temporary file', async () => {
  const root = await onDisk('check', {
    'q.tsv': QUESTIONS,
    'run.tsv': run(['Q1', 1, '1-1', 'Loire', 'La Loire & la Seine'], ['Q1', 2, '2-1', 'Loire', 'La Loire & la Seine']),
    ...under('disk', contentOf('disk') as Files),
    'large.tar': await tar({ a: contentOf('trec') + ' '.repeat(9 << 20) }),
  });
  const scratch = join(root, 'scratch');
  await mkdir(scratch);
  for (const corpus of ['disk', 'large.tar']) {
    const args = ['check', 'run.tsv', '--questions', 'q.tsv', '--corpus', corpus];
    const { stderr } = await palmares(args, { cwd: root, env: { TMPDIR: scratch } });
    // Only the second passage is not in its document.
    expect(stderr.match(/^.*: error/gm)).toEqual(['run.tsv:3: error']);
  }
  expect(await readdir(scratch)).toEqual([]);
});
