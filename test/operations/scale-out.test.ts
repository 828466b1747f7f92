import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { request as secureRequest } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from '@jest/globals';
import pg from 'pg';
import { LOIRE, PASSWORD, run, TestCampaign } from '../support/campaign.js';
import { Client, eventually, ok } from '../support/client.js';
import { useDeployment } from '../support/deployment.js';
import { sql } from '../support/postgres-cluster.js';
import { freePort } from '../support/program.js';
import { describeIf, findProgram, testIf } from '../support/requirements.js';

const FORM = 'multipart/form-data; boundary=b';
const formOf = (name: string, content: string) =>
  `--b\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n${content}\r\n--b--\r\n`;

describeIf(process.env.TEST_DATABASE_URL, 'TEST_DATABASE_URL')('two servers and a worker on one database', () => {
  const deployment = useDeployment();
  let database, first, second, worker, campaign, team;
  beforeAll(async () => {
    database = await deployment.newDatabase();
    const env = { DATABASE_URL: database, PALMARES_TRUSTED_PROXIES: '1', PALMARES_LOG_LEVEL: 'info' };
    const data = deployment.newFolder();
    [first, second, worker] = await Promise.all([
      deployment.start(['serve', '--no-jobs', '--demo'], env, data),
      deployment.start(['serve', '--no-jobs', '--demo'], env, data),
      deployment.start(['worker'], { ...env, PALMARES_SHUTDOWN_SECONDS: '1' }, data),
    ]);
    campaign = await TestCampaign.create(first, { task: { runs_per_team: 9 } });
    team = await campaign.join('participant', 'one');
  });

  test('migrate once and load the demo once, although they started together', async () => {
    expect(await sql(database, `SELECT FROM campaigns WHERE slug = 'equer-demo'`)).toHaveLength(1);
    expect(await sql(database, 'SELECT DISTINCT count(*)::integer FROM migrations GROUP BY name')).toEqual([
      { count: 1 },
    ]);
  });

  test('share logins, jobs and the folder of search indexes', async () => {
    const there = Object.assign(new Client(second.url), { cookie: team.cookie, csrfToken: team.csrfToken });
    expect((await campaign.submit(there, 'there.tsv', run(LOIRE))).status).toBe('accepted');
    const jobsDone = ({ log }) => log.filter(({ msg }) => msg === 'a job is done').length;
    expect(
      await eventually(
        async () => [first, second, worker].map(jobsDone),
        ([, , done]) => done > 1,
      ),
    ).toEqual([0, 0, 2]);
    for (const { admin } of [first, second]) {
      const { hits } = await eventually(
        () => ok(admin.get(`${campaign.task}/corpus/search?q=Loire`)),
        ({ indexing }) => !indexing,
      );
      expect(hits.map(({ id }) => id)).toEqual(['D1']);
    }
  });

  test('share the throttle on sign-in', async () => {
    const statuses = [];
    for (let guess = 0; guess < 12; guess++) {
      statuses.push(
        (await new Client([first, second][guess % 2].url).post('/api/session', { login: 'x', password: 'y' })).status,
      );
    }
    expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
  });

  test('a worker answers for its health and its metrics only', async () => {
    const replies = await Promise.all(['/api/health', '/api/metrics', '/api/campaigns', '/'].map(worker.admin.get));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 404, 404]);
  });

  testIf(findProgram('nginx') && findProgram('openssl'), 'nginx and openssl')(
    'work behind nginx with TLS, as documented',
    async () => {
      const folder = deployment.newFolder();
      const port = await freePort();
      const certificate =
        '-x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=campaign.example.org';
      execFileSync('openssl', ['req', ...certificate.split(' ')], { cwd: folder, stdio: 'ignore' });
      const site = readFileSync('docs/nginx.conf', 'utf8')
        .replace(':3000', `:${first.port}`)
        .replace(':3001', `:${second.port}`)
        .replace('listen 443', `listen 127.0.0.1:${port}`)
        .replaceAll('/etc/ssl/palmares', folder);
      const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
        .map((name) => `${name}_temp_path ${folder};`)
        .join(' ');
      writeFileSync(
        join(folder, 'nginx.conf'),
        `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary}\n${site} }`,
      );
      const nginx = spawn(findProgram('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'errors'], {
        stdio: 'inherit',
      });
      async function call(method: string, path: string, headers = {}, body = undefined) {
        const trust = { ca: readFileSync(join(folder, 'fullchain.pem')), servername: 'campaign.example.org' };
        const sent = secureRequest({ host: '127.0.0.1', port, method, path, headers, agent: false, ...trust });
        const [response] = await once(sent.end(body), 'response');
        return { status: response.statusCode, headers: response.headers, body: JSON.parse(await text(response)) };
      }
      try {
        await eventually(() => call('GET', '/api/health').catch(() => null), Boolean);
        const credentials = JSON.stringify({ login: team.user.login, password: PASSWORD });
        const session = await call(
          'POST',
          '/api/session',
          { 'content-type': 'application/json', 'x-forwarded-for': '203.0.113.7' },
          credentials,
        );
        expect(session.headers['set-cookie']).toEqual([expect.stringMatching(/HttpOnly; Secure/)]);
        const headers = {
          cookie: session.headers['set-cookie'][0].split(';')[0],
          'x-csrf-token': session.body.csrfToken,
        };
        expect((await call('GET', '/api/account/logins', headers)).body[0]).toMatchObject({
          current: true,
          address: '127.0.0.1',
        });

        // Past nginx's usual limit of 1 MB.
        const large = formOf('large.tsv', run(LOIRE) + `${' '.repeat(999)}\n`.repeat(2000));
        const upload = await call('POST', `${campaign.task}/runs`, { ...headers, 'content-type': FORM }, large);
        expect((await campaign.checked(team, upload.body.id)).status).toBe('accepted');
        const logged = [...first.log, ...second.log].filter(({ request: id }) => id === upload.headers['x-request-id']);
        expect(logged).toMatchObject([{ request: expect.stringMatching(/^[0-9a-f]{32}$/), status: 202 }]);
      } finally {
        nginx.kill();
      }
    },
  );

  test('a server that is told to stop finishes the upload under way, and takes no other', async () => {
    const headers = { cookie: team.cookie, 'x-csrf-token': team.csrfToken, 'content-type': FORM };
    const sent = request(`${second.url}${campaign.task}/runs`, { method: 'POST', headers });
    const body = formOf('slow.tsv', run(LOIRE));
    sent.write(body.slice(0, 100));
    await sleep(500);
    const exit = second.kill('SIGTERM');
    await eventually(
      () => fetch(`${second.url}/api/health`).catch(() => null),
      (reply) => reply === null,
    );
    const [response] = await once(sent.end(body.slice(100)), 'response');
    expect((await campaign.checked(team, JSON.parse(await text(response)).id)).status).toBe('accepted');
    expect(await exit).toBe(0);
  });

  test('a worker that is told to stop hands back a job that takes too long', async () => {
    const holder = new pg.Client(database);
    await holder.connect();
    await holder.query('BEGIN; LOCK responses');
    const { id } = await ok(team.upload(`${campaign.task}/runs`, 'held.tsv', run(LOIRE)));
    const job = () =>
      sql(
        database,
        `SELECT j.state, delivery.started_on IS NOT NULL AS "spentATry", silences
         FROM jobs j LEFT JOIN pgboss.job delivery USING (id) ORDER BY created_at DESC LIMIT 1`,
      );
    await eventually(job, ([{ state }]) => state === 'running');
    expect(await worker.kill('SIGTERM')).toBe(0);
    expect(await job()).toEqual([{ state: 'queued', spentATry: false, silences: 0 }]);
    await holder.end();
    await worker.start();
    expect((await campaign.checked(team, id)).status).toBe('accepted');
  });
});
