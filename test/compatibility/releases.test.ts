import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { tablesOf } from '../support/backup-file.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { command } from '../support/program.js';
import { useSharedServer } from '../support/server.js';
import { breakingChanges } from './breaking-changes.js';

const FIXTURES = 'test/compatibility/fixtures';
/** The breaks for which CHANGELOG.md gives an upgrade step. */
const ANNOUNCED = [
  /\/runs\/\{run\}\/judgments 200\.\w+: is gone$/,
  /\/statistics 200\.profiles\[\]\.\w+: is gone$/,
  /\/ballots\b.*: is gone$/,
  /\/judging\/progress 200\.judges\[\]\.mix\.\w+: is gone$/,
  /\/api\/kinds 200\[\]\.(settings|runColumns|takes): is gone$/,
];
const server = useSharedServer();
const deployment = useDeployment();

const figuresOf = ({ scores }, wanted: (score) => boolean = () => true) =>
  Object.fromEntries(
    scores.filter(wanted).map(({ task, run, unit, measure, subset, value, upper }) => [
      [task, run.replace(' (new)', ''), unit, measure, subset],
      [value?.toFixed(9), upper?.toFixed(9)],
    ]),
  );

describe.each(readdirSync(FIXTURES))('what version %s made', (version) => {
  const path = (name: string) => join(FIXTURES, version, name);
  const json = (name: string) => JSON.parse(readFileSync(path(name), 'utf8'));

  test('its API is unbroken', async () => {
    expect(
      breakingChanges(json('openapi.json'), await ok(server.admin.get('/api/openapi.json'))).filter(
        (change) => !ANNOUNCED.some((pattern) => pattern.test(change)),
      ),
    ).toEqual([]);
  });

  test('its backup opens whole, with the same scores', async () => {
    const data = deployment.newFolder();
    const env = { DATABASE_URL: process.env.TEST_DATABASE_URL ? await deployment.newDatabase() : '' };
    await command(['restore', path('backup.jsonl.gz'), '--data', data], env);
    const { admin } = await deployment.start(['serve'], env, data);
    const results = JSON.parse(await command(['results', 'equer-demo', '--json'], admin.env));
    expect(figuresOf(results)).toMatchObject(figuresOf(json('results.json')));
    expect((await ok(admin.get('/api/public/equer-demo/results'))).tasks[0].runs).not.toEqual([]);
    const [then, now] = [readFileSync(path('backup.jsonl.gz')), (await admin.get('/api/backup')).bytes].map(tablesOf);
    for (const table of ['documents', 'questions', 'responses', 'judgments', 'appeals', 'published_runs']) {
      expect([table, then[table].length > 0, now[table].length]).toEqual([table, true, then[table].length]);
    }
  });

  test('its package gives one of its runs the same scores', async () => {
    const run = 'campaigns/equer-demo/general/runs/lutece-1.tsv';
    const { stdout } = await palmares(['score', run, '--package', path('package.zip'), '--task', 'general', '--json']);
    const expected = figuresOf(json('results.json'), (score) => score.task === 'general' && score.run === 'lutece-1');
    expect(Object.keys(expected)).toContain('general,lutece-1,answer,mrr,all');
    expect(figuresOf(JSON.parse(stdout))).toMatchObject(expected);
  });
});

test('the library keeps its functions', async () => {
  expect(Object.keys(await import('../../src/library/index.js'))).toEqual(
    expect.arrayContaining(
      `bleu1 bleuCounts bufferSource checkRun cohenKappa defaultRules distinctTrigrams fileSource fleissKappa hasErrors
       krippendorffAlpha matchAnswer readCorpus readJudgments readQuestions rougeL scoreTask showProblem tokensOf`.split(
        /\s+/,
      ),
    ),
  );
});

describe('the check for breaking changes', () => {
  const before = JSON.parse(readFileSync(join(FIXTURES, '0.1.0/openapi.json'), 'utf8'));
  function changesAfter(change: (schemas, paths) => unknown) {
    const after = structuredClone(before);
    change(after.components.schemas, after.paths);
    return breakingChanges(before, after);
  }

  test.each<[string, (schemas, paths) => unknown]>([
    ['GET /api/health: is gone', (_, paths) => delete paths['/api/health']],
    ['GET /api/health: is closed to public', (_, paths) => (paths['/api/health'].get['x-allow'] = ['administrator'])],
    ['GET /api/jobs ?state: is now required', (_, paths) => (paths['/api/jobs'].get.parameters[0].required = true)],
    ['GET /api/jobs ?state: lost failed', (_, paths) => paths['/api/jobs'].get.parameters[0].schema.enum.pop()],
    ['GET /api/jobs 200.jobs[].attempts: is gone', ({ ListedJob }) => delete ListedJob.properties.attempts],
    [
      'GET /api/jobs 200.jobs[].attempts: was number, is string',
      ({ ListedJob }) => (ListedJob.properties.attempts.type = 'string'),
    ],
    ['GET /api/jobs 200.jobs[].name: may now be null', ({ ListedJob }) => (ListedJob.properties.name.nullable = true)],
    ['GET /api/jobs 200.jobs[].id: is now optional', ({ ListedJob }) => ListedJob.required.shift()],
    [
      'PUT /api/account/password body.current: is now required',
      ({ PasswordChange }) => PasswordChange.required.push('current'),
    ],
    [
      'PUT /api/account/password body.password: has a stricter minLength',
      ({ PasswordChange }) => PasswordChange.properties.password.minLength++,
    ],
  ])('finds that %s', (expected, change) => {
    expect(changesAfter(change)).toEqual([expected]);
  });

  test('lets routes, fields and options be added', () => {
    const changes = changesAfter(({ ListedJob, PasswordChange }, paths) => {
      paths['/api/new'] = paths['/api/health'];
      ListedJob.properties.worker = PasswordChange.properties.hint = { type: 'string' };
      ListedJob.required.push('worker');
      PasswordChange.properties.password.maxLength++;
    });
    expect(changes).toEqual([]);
  });
});
