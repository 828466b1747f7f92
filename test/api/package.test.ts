import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { CORPUS, LOIRE, run, TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useServer, useSharedServer } from '../support/server.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { describeWithTrecEval, trecEval } from '../support/trec-eval.js';
import { unzip } from '../support/zip.js';

const home = useSharedServer();
const elsewhere = useServer();
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
/** Of every task that has runs, final or not. */
async function packageOf(server, id: string, query = '') {
  const path = `/api/campaigns/${id}/exports/package`;
  const tasks = (await ok(server.admin.get(`${path}/tasks`))).map((task) => task.id);
  return (await server.admin.get(`${path}?task=${tasks.join()}&confirm=true${query}`)).bytes;
}
const scoresOf = async (server, id: string) =>
  (await ok(server.admin.get(`/api/campaigns/${id}/results`))).tasks.flatMap(({ id: task, runs }) =>
    runs.map(({ name, team, scores }) => ({ task, name, team, scores })),
  );

async function importElsewhere(bytes: Buffer) {
  const { job } = await ok(elsewhere.admin.upload('/api/imports', 'package.zip', bytes, { confirm: 'true' }));
  expect(await elsewhere.admin.finished(job)).toMatchObject({ state: 'done' });
}

async function expectRoundTrip(id: string, query = '') {
  const first = await packageOf(home, id, query);
  await importElsewhere(first);
  expect(await unzip(await packageOf(elsewhere, id, query))).toEqual(await unzip(first));
  expect(await scoresOf(elsewhere, id)).toEqual(await scoresOf(home, id));
  return unzip(first);
}

describe('the demo', () => {
  beforeAll(async () => void (await palmares(['campaign', 'apply', 'campaigns/equer-demo'], home.admin)));

  test('comes back the same from another database, with checksums in place of its documents', async () => {
    const files = await expectRoundTrip('equer-demo');
    const { SHA256SUMS: sums, ...others } = files;
    expect(sums).toBe(
      Object.entries(others)
        .map(([path, text]) => `${sha256(text)}  ${path}\n`)
        .join(''),
    );
    const documents = (await readFile('campaigns/equer-demo/general/corpus.jsonl', 'utf8'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { id, title, text } = documents[0];
    expect(files['tasks/general/corpus.jsonl']).toContain(
      JSON.stringify({ id, text: '', sha256: sha256(`${title}\n${text}`), withheld: true }),
    );
    expect(documents.filter((one) => Object.values(files).join().includes(one.text))).toEqual([]);
    expect(files['DATASHEET.md']).toContain('Documents : 40, non fournis');
  });

  describeWithTrecEval()('as TREC files', () => {
    test('makes trec_eval print each MRR and NIAP, at both bounds', async () => {
      const folder = join(home.folder, 'trec');
      expect((await palmares(['export', 'equer-demo', '--trec', folder], home.admin)).code).toBe(0);
      const runs = await scoresOf(home, 'equer-demo');
      const files = (await readdir(folder)).filter((name) => name.endsWith('.run'));
      for (const file of files) {
        const [task, unit, measure, credit, bound, name] = file.split('.');
        const wanted = { unit, subset: 'all', measure: credit === 'lenient' ? `${measure}_lenient` : measure };
        const score = runs
          .find((one) => one.task === task && one.name === name)
          .scores.find((one) => Object.entries(wanted).every(([key, value]) => one[key] === value));
        const qrels = join(folder, file.replace(`.${name}.run`, '.qrels'));
        const [printed] = trecEval(qrels, join(folder, file), [measure === 'mrr' ? 'recip_rank' : 'map']);
        expect([file, Math.abs(printed - score[bound === 'lower' ? 'value' : 'upper']) < 0.000051]).toEqual([
          file,
          true,
        ]);
      }
      expect(files.length).toBeGreaterThanOrEqual(7 * 2 * 2 * 2);
    });
  });
});

describeWithData('nq301')('nq301', () => {
  test('comes back the same, and its estimate is within 0.03 of the judges', async () => {
    await palmares(['campaign', 'apply', sharedData('nq301/campaign')], home.admin);
    const [check] = JSON.parse((await expectRoundTrip('nq301'))['results.json']).estimate_check;
    expect(check.mean_error).toBeLessThanOrEqual(0.03);
  });
});

test('a package names no judge and no anonymous team, and holds only the runs that may be shared', async () => {
  const { campaign, ours, ourRun, publish } = await judgedCampaign(home);
  await home.sql('UPDATE runs SET shareable = true WHERE id = $1', [ourRun.id]);
  await ok(publish({ anonymous: true }));
  const path = join(home.folder, 'package.zip');
  expect((await palmares(['export', campaign.id, '--package', path], home.admin)).code).toBe(0);
  const bytes = await readFile(path);
  const files = await unzip(bytes);
  const { pseudonym } = (await ok(ours.get(`${campaign.path}/results`))).tasks[0].runs.find(({ own }) => own);
  expect(Object.keys(files).filter((name) => name.includes('/runs/'))).toEqual([`tasks/main/runs/${pseudonym}.jsonl`]);
  expect(JSON.stringify(files)).not.toMatch(/Lutèce|Massalia|zebra|aardvark|account:|judge-\d\d/);

  // The run that is not shared, with an MRR of 1/3, still stands in the ranking.
  const fresh = join(home.folder, 'fresh.tsv');
  await writeFile(
    fresh,
    run(LOIRE, ['Q3', 1, 'D3', 'yes', 'Not checked: the text is withheld'], ['Q4', 1, 'D3', 'a writer', '']),
  );
  const { scores } = JSON.parse((await palmares(['score', fresh, '--package', path, '--json'])).stdout);
  expect(scores[0]).toMatchObject({ measure: 'mrr', value: 0, upper: 2 / 3, place: { best: 1, worst: 2, among: 2 } });

  await importElsewhere(bytes);
  expect((await new TestCampaign(elsewhere, campaign.id).score(pseudonym, 'niap')).value).toBe(1 / 3);
});

test('a package holds the corpus when asked to', async () => {
  const { id } = await TestCampaign.create(home, {
    task: { runs: [{ team: 'a', file: 'a.tsv' }] },
    files: { 'a.tsv': run(LOIRE) },
  });
  expect((await expectRoundTrip(id, '&corpus=true'))['tasks/main/corpus.jsonl']).toBe(CORPUS);
});

test('a task without runs, whose questions may be secret, is not packaged', async () => {
  const campaign = await TestCampaign.create(home);
  expect((await home.admin.get(`${campaign.path}/exports/package`)).body.code).toBe('nothing-to-package');
});
