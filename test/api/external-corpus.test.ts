import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { CORPUS, jsonLines, LOIRE, run, TestCampaign, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { tar } from '../support/corpus-forms.js';
import {
  CORPUS_NAME,
  documentsOf,
  externalCampaign,
  externalFolder,
  idsIn,
  uploadCited,
  verificationFailure,
} from '../support/external-corpus.js';
import { downloadFolder, edited, sendFolder, writeFolder } from '../support/folders.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';
import { readWorkbook } from '../support/workbook.js';
import { unzip } from '../support/zip.js';

const server = useSharedServer();

const HUGO = ['Q4', 1, 'D3', 'a poet', 'This passage is not in its document'];
const MADE_UP = ['Q1', 2, 'D9', 'Rhône', 'The Rhône is longer'];
const RUN = run(LOIRE, MADE_UP, HUGO);
const WITH_RUN = { task: { runs: [{ team: 'a', file: 'a.tsv' }] }, files: { 'a.tsv': RUN } };

const documentsIn = (items) => [...new Set(items.map(({ document }) => document))].sort();
const declare = ({ task }: TestCampaign, body: object) => server.admin.post(`${task}/corpus/missing`, body);
const taskOf = async ({ path }: TestCampaign, at = 0) => (await ok(server.admin.get(path))).tasks[at];

test('items wait for their documents, which no team can tell are there', async () => {
  const campaign = await externalCampaign(server);
  const { task } = campaign;
  const team = await campaign.join('participant', 'Lutece');
  const judge = await campaign.join('judge');
  const seenByTeam = async () => {
    const routes = ['file', 'checksum', 'search?q=Loire', 'document?id=D1', 'preview', 'needed', 'needed/file'];
    const replies = await Promise.all(routes.map((route) => team.get(`${task}/corpus/${route}`)));
    return {
      statuses: replies.map(({ status }) => status),
      check: await ok(team.upload(`${task}/run-check`, 'a.tsv', RUN)),
      tasks: (await ok(team.get(campaign.path))).tasks,
    };
  };

  expect((await campaign.submit(team, 'a.tsv', RUN)).status).toBe('accepted');
  const before = await seenByTeam();
  expect(before.statuses).toEqual([404, 404, 404, 404, 403, 403, 403]);
  expect(before.tasks[0]).toMatchObject({ externalCorpus: CORPUS_NAME, hasCorpus: false, hasDocuments: true });
  expect(await idsIn(campaign)).toEqual(['D1', 'D3', 'D9']);
  expect((await campaign.claim(judge)).sheet).toBeNull();
  expect((await judge.post(`${task}/judging/offline/workbook`, {})).body.code).toBe('nothing-to-judge');
  expect((await ok(server.admin.get(`${task}/judging/examples/candidates/Q1`))).items).toEqual([]);
  // Each response has an answer and a passage.
  expect(await campaign.progress()).toMatchObject({ items: 6, awaiting: 6, waitingForDocuments: 6 });

  const { changes } = await uploadCited(campaign, CORPUS);
  expect(changes).toEqual(['Documents added: 2', 'Skipped, since the pool does not cite them: 1']);
  expect(await seenByTeam()).toEqual(before);
  const { sheet } = await campaign.claim(judge);
  expect(sheet.documents).toEqual([{ id: 'D1', title: 'Rivers', text: expect.stringContaining('The Loire') }]);
  expect(documentsIn(await campaign.judgeAll(judge, () => 'correct'))).toEqual(['D1', 'D3']);

  await campaign.close();
  const overview = async () => (await ok(server.admin.get(`${campaign.path}/overview`))).tasks[0];
  expect(await overview()).toMatchObject({
    next: { event: 'judging' },
    steps: [{ blocking: true, message: 'Cited documents to upload: 1. Items that wait for them: 2' }],
  });
  expect(await ok(declare(campaign, { ids: ['D9'] }))).toEqual({ declared: 1 });
  expect(await ok(declare(campaign, { ids: ['D9'] }))).toEqual({ declared: 0 });
  expect(documentsIn(await campaign.judgeAll(judge, () => 'incorrect'))).toEqual(['D9']);
  expect((await overview()).steps.map(({ code }) => code)).toEqual(['ready-to-publish']);
  expect(await verificationFailure(campaign)).toBeNull();
});

testWithAll('a document changes only until a judge has its items, and a bad file changes nothing', async () => {
  const campaign = await externalCampaign(server, WITH_RUN);
  const judge = await campaign.join('judge');
  const { version } = await ok(server.admin.get(`${campaign.task}/corpus/needed`));
  expect((await uploadCited(campaign, `${documentsOf('D1')}{"id": "D3"\n`)).failure.code).toBe('invalid-corpus');
  expect((await uploadCited(campaign, documentsOf('D1', 'D3', 'D1'))).failure.code).toBe('invalid-corpus');
  expect(await idsIn(campaign)).toEqual(['D1', 'D3', 'D9']);

  await uploadCited(campaign, documentsOf('D1'));
  expect((await declare(campaign, { all: version })).body.code).toBe('needed-documents-changed');
  expect((await declare(campaign, { ids: ['D9', 'D1'] })).body.code).toBe('document-not-needed');
  expect((await uploadCited(campaign, CORPUS)).failure.code).toBe('needs-confirmation');
  expect(await idsIn(campaign)).toEqual(['D3', 'D9']);
  expect((await uploadCited(campaign, CORPUS, { confirm: 'true' })).changes).toContain('Replaced: 1 (D1)');

  await ok(declare(campaign, { ids: ['D9'] }));
  const { bytes } = await judge.post(`${campaign.task}/judging/offline/workbook`, {});
  expect(JSON.stringify(await readWorkbook(bytes))).toContain('This document is not in the corpus');
  const late = await uploadCited(campaign, documentsOf('D1', 'D9'), { confirm: 'true' });
  expect(late.changes).toEqual(['Documents added: 0', expect.stringMatching(/^Left as they were.*: 2 \(D1, D9\)/)]);
  expect(await ok(server.admin.delete(`${campaign.task}/corpus/missing`))).toEqual({ awaited: 0, kept: 1 });
  const texts = async () =>
    (await ok(judge.get(`${campaign.task}/judging/questions/Q1`))).documents.map(({ text }) => text);
  expect(await texts()).toEqual([expect.stringContaining('The Loire')]);

  await campaign.judgeAll(judge, () => 'incorrect');
  await ok(server.admin.post(`${campaign.task}/judging/questions/Q1/reopening`, { reason: 'D9 was found' }));
  expect((await uploadCited(campaign, documentsOf('D9'))).changes).toEqual(['Documents added: 1']);
  await campaign.claim(judge);
  expect(await texts()).toEqual([expect.stringContaining('The Loire'), 'The text of D9.']);
});

testWithAll('an item that has its labels does not wait, nor does one that is not judged', async () => {
  const judgments = tsv(['question', 'document', 'answer', 'label'], ['Q1', 'D1', 'Loire', 'correct']);
  const campaign = await externalCampaign(server, {
    task: { ...WITH_RUN.task, units: ['answer'], judgments: 'judgments.tsv' },
    files: { ...WITH_RUN.files, 'judgments.tsv': judgments },
  });
  expect(await idsIn(campaign)).toEqual(['D3', 'D9']);
  await ok(server.admin.patch(`${campaign.task}/judging/controls`, { depth: 1 }));
  expect(await idsIn(campaign)).toEqual(['D3']);
  expect(await idsIn(campaign, 'absent')).toEqual(['D1', 'D3', 'D9']);
  await ok(server.admin.patch(`${campaign.task}/judging/controls`, { depth: null }));
  expect(await campaign.progress()).toMatchObject({ items: 3, settled: 1, waitingForDocuments: 2 });
  expect((await campaign.claim(await campaign.join('judge'))).sheet).toBeNull();
});

testWithAll('a ranking needs the documents down to its pool’s depth, less those that qrels have graded', async () => {
  const ranking = ['D1', 'D2', 'D3', 'D4'].map((id, at) => `T1 Q0 ${id} ${at + 1} ${9 - at} a\n`).join('');
  const campaign = await externalCampaign(server, {
    task: { kind: 'retrieval', settings: { depth: 3 }, runs: [{ team: 'a', file: 'a.run' }], judgments: 'qrels' },
    files: { 'questions.tsv': tsv(['id', 'text'], ['T1', 'rivers']), 'a.run': ranking, qrels: 'T1 0 D2 1\n' },
  });
  expect(await idsIn(campaign)).toEqual(['D1', 'D3']);
  await uploadCited(campaign, documentsOf('D1', 'D4'));
  await ok(server.admin.patch(campaign.task, { rules: { settings: { depth: 4 } }, confirm: true }));
  expect(await idsIn(campaign)).toEqual(['D3', 'D4']);
  const { sheet } = await campaign.claim(await campaign.join('judge'));
  expect(sheet.items.map(({ read }) => read)).toEqual(['D1']);
  expect(await verificationFailure(campaign)).toBeNull();
});

testWithAll('the commands list the ids, pick the documents from a tar of shards, and declare the rest', async () => {
  const campaign = await externalCampaign(server, WITH_RUN);
  const corpus = (...args: string[]) =>
    palmares(['corpus', ...args, '--campaign', campaign.id, '--task', 'main'], server.admin);
  const segment = (docid: string) => ({ docid, url: 'u', title: `About ${docid}`, segment: `Words of ${docid}` });
  const shard = (...ids: string[]) => gzipSync(jsonLines(...ids.map(segment)));
  const folder = await writeFolder(join(server.folder, campaign.id), {
    // A document that is not wanted may be repeated, or hold what cannot be stored.
    'segments.tar': await tar({ 'all/00.json.gz': shard('D0', 'D1', 'D2'), 'all/01.json.gz': shard('D2', 'D4\0') }),
    'broken.jsonl': `${jsonLines(segment('D3'))}{"docid":\n`,
  });
  expect((await corpus('needed')).stdout).toBe('D1\nD3\nD9\n');

  const first = await corpus('upload', join(folder, 'segments.tar'), '--json');
  expect(JSON.parse(first.stdout)).toMatchObject({ read: 5, found: 1, notFound: ['D3', 'D9'] });
  const refused = await corpus('upload', join(folder, 'broken.jsonl'), '--json');
  expect([refused.code, await idsIn(campaign)]).toEqual([1, ['D3', 'D9']]);
  const second = await corpus('upload', JSON.parse(refused.stdout).kept, join(folder, 'segments.tar'));
  expect(second.stdout).toMatch(/Documents added: 1\nNot found: 1 \(D9\)/);
  const { sheet } = await campaign.claim(await campaign.join('judge'));
  expect(sheet.documents).toEqual([{ id: 'D1', title: 'About D1', text: 'Words of D1' }]);

  expect(await corpus('missing', '--all')).toMatchObject({ code: 1, stderr: expect.stringContaining('1 (D9)') });
  expect((await corpus('missing', '--all', '--yes')).stdout).toBe('Declared missing: 1\n');
  expect([(await corpus('needed')).stdout, (await corpus('missing')).stdout]).toEqual(['', 'D9\n']);
  expect(JSON.parse((await corpus('missing', '--undo', '--json')).stdout)).toEqual({ awaited: 1, kept: 0 });
  expect((await corpus('missing', 'D9', '--undo')).code).toBe(2);
  expect(await idsIn(campaign)).toEqual(['D9']);
});

testWithAll('folders, packages and copies keep the corpus external, and folders keep its documents', async () => {
  const campaign = await externalCampaign(server, WITH_RUN);
  await uploadCited(campaign, documentsOf('D1'));
  await ok(declare(campaign, { ids: ['D9'] }));
  const folder = await downloadFolder(server.admin, campaign.id);
  expect((await sendFolder(server.admin, folder)).changes).toEqual([]);

  const twin = new TestCampaign(server);
  await sendFolder(server.admin, edited(folder, 'campaign.yaml', campaign.id, twin.id), { confirm: true });
  expect([await idsIn(twin), await idsIn(twin, 'missing')]).toEqual([['D3'], ['D9']]);
  expect((await twin.claim(await twin.join('judge'))).sheet.documents).toMatchObject([{ text: 'The text of D1.' }]);
  expect(await verificationFailure(twin)).toBeNull();

  // An older folder undoes nothing, and one that brings more documents only adds.
  await ok(server.admin.delete(`${campaign.task}/corpus/missing`));
  await sendFolder(server.admin, folder);
  expect(await idsIn(campaign)).toEqual(['D3', 'D9']);
  const { changes } = await sendFolder(server.admin, { ...folder, 'tasks/main/cited-documents.jsonl': CORPUS });
  expect(changes).toEqual([expect.stringMatching(/imported: 2$/), expect.stringMatching(/left out.*1 \(D1\)$/)]);
  expect(await idsIn(campaign)).toEqual(['D9']);

  await campaign.judgeAll(await campaign.join('judge'), () => 'correct');
  await campaign.close();
  const directory = await writeFolder(join(server.folder, campaign.id), {
    'new.tsv': run(['Q1', 1, 'D7', 'Seine', 'The Seine'], ['Q1', 2, ...LOIRE.slice(2)]),
  });
  const path = join(directory, 'package.zip');
  const packaged = async (...options: string[]) => {
    await palmares(['export', campaign.id, '--package', path, '--task', 'main', '--yes', ...options], server.admin);
    return JSON.stringify(await unzip(await readFile(path)));
  };
  expect(await packaged()).not.toContain('The text of D1');
  expect(await packaged('--with-corpus')).toContain('The text of D1');
  const { scores } = JSON.parse(
    (await palmares(['score', join(directory, 'new.tsv'), '--package', path, '--json'])).stdout,
  );
  const mrr = scores.find((one) => [one.run, one.unit, one.measure, one.subset].join() === 'new,answer,mrr,factual');
  expect(mrr).toMatchObject({ value: 0.5, upper: 1 });

  const copy = new TestCampaign(server);
  const start = { from: 'copy', campaign: campaign.id, corpora: true };
  await ok(server.admin.post('/api/campaigns', { id: copy.id, title: 'Copy', start }));
  expect(await taskOf(copy)).toMatchObject({ externalCorpus: CORPUS_NAME, rules: { units: ['answer', 'passage'] } });
  expect(await ok(server.admin.get(`${copy.task}/corpus/needed`))).toMatchObject({ uploaded: 0, needed: 0 });
});

testWithAll('a task changes between hosted and external only without runs, and a series follows', async () => {
  const options = {
    task: { series: 'phases', cited_documents: 'corpus.jsonl' },
    moreTasks: [{ id: 'test', series: 'phases', questions: 'questions.tsv' }],
  };
  const campaign = await externalCampaign(server, options);
  const { admin } = server;
  const corpus = `${campaign.task}/corpus`;
  const uploaded = async (task: string) =>
    (await ok(admin.get(`${campaign.path}/tasks/${task}/corpus/needed`))).uploaded;
  expect([await uploaded('main'), await uploaded('test')]).toEqual([3, 0]);
  const both = await campaign.apply(externalFolder({ task: { corpus: 'corpus.jsonl' } }));
  expect(both.problems.map(({ code }) => code)).toEqual(['two-corpora']);

  expect((await admin.upload(`${corpus}/file`, 'c.jsonl', CORPUS, { confirm: 'true' })).status).toBe(409);
  expect((await admin.put(`${corpus}/external`, { name: 'Other', base: null })).body.code).toBe('corpus-changed');
  await ok(admin.delete(corpus));
  expect(await taskOf(campaign, 1)).toMatchObject({ hasDocuments: false, rules: { units: ['answer'] } });
  expect((await admin.upload(`${corpus}/cited/file`, 'c.jsonl', CORPUS)).body.code).toBe('corpus-not-external');
  await ok(admin.put(`${corpus}/external`, { name: 'Other', base: null }));
  expect(await uploaded('main')).toBe(0);

  await campaign.submit(await campaign.join('participant', randomUUID()), 'a.tsv', RUN);
  expect((await admin.delete(`${campaign.path}/tasks/test/corpus`)).body.code).toBe('task-has-runs');
  await ok(admin.put(`${corpus}/external`, { name: 'Renamed', base: 'Other' }));
  expect((await taskOf(campaign, 1)).externalCorpus).toBe('Renamed');

  const lone = await externalCampaign(server, { task: { cited_documents: 'corpus.jsonl' } });
  await ok(admin.delete(lone.task));
  expect((await ok(admin.get(lone.path))).tasks).toEqual([]);
});
