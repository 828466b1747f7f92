import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAIN, root } from './commands.js';

const API = '/api/campaigns/equer-demo';
const GENERAL = `${API}/tasks/general`;
const MEDICAL = `${API}/tasks/medical`;

const inDays = (days) => `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T17:00:00Z`;

export const sampleRun = () => readFile(join(root, 'campaigns/equer-demo/sample-run.tsv'), 'utf8');

/** Signs a browser context in with a one-time link's token, and returns that person's way to call the API. */
async function signIn(context, route, credentials) {
  const headers = {};
  async function call(method, path, body) {
    const response = await context.request.fetch(path, {
      method,
      headers,
      ...(body instanceof FormData ? { multipart: body } : { data: body }),
    });
    const text = await response.text();
    if (!response.ok()) throw new Error(`${method} ${path} answered ${response.status()}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  }
  headers['x-csrf-token'] = (await call('POST', route, credentials)).csrfToken;
  return call;
}

async function openMedicalTask({ organizer, participant }) {
  await organizer('PUT', `${MEDICAL}/schedule`, {
    corpus: '2025-01-06 09:00',
    questions: '2025-02-03 09:00',
    deadline: inDays(5),
    confirm: true,
  });
  const extension = { team: 'lutece', deadline: inDays(7), reason: 'A power cut at the lab', confirm: true };
  await organizer('POST', `${MEDICAL}/extensions`, extension);
  await organizer('PUT', `${API}/registration`, { open: true });

  const form = new FormData();
  form.set('name', 'lutece-2');
  form.set('method', 'automatic');
  form.set('description', 'Passage retrieval, then extraction of named entities.');
  form.set('file', new Blob([await sampleRun()]), 'lutece-2.tsv');
  const { id } = await participant('POST', `${MEDICAL}/runs`, form);
  while ((await participant('GET', `${MEDICAL}/runs/${id}`)).status === 'checking') await sleep(100);
}

async function publishAndAppeal({ organizer, participant }) {
  await organizer('POST', `${API}/publications`, {
    tasks: ['general'],
    stage: 'preliminary',
    audience: 'public',
    anonymous: true,
    appealsUntil: inDays(10),
    despiteMissingVerdicts: true,
  });
  const { tasks } = await participant('GET', `${API}/results?task=general`);
  const run = tasks[0].runs.find(({ name }) => name === 'lutece-1').id;
  const { questions } = await participant('GET', `${API}/results/runs/${run}`);
  const isRefused = ({ verdicts }) => verdicts.some(({ unit, label }) => unit === 'answer' && label === 'incorrect');
  const question = questions.find(({ responses }) => responses.some(isRefused));
  const appeal = await participant('POST', `${GENERAL}/appeals`, {
    run,
    question: question.id,
    rank: question.responses.find(isRefused).rank,
    reasons: 'The document gives this answer: please read the passage again.',
  });
  return { run, appeal: appeal.id };
}

/**
 * Brings a new demo server to mid-campaign: the medical task is open, with an extension and a new run, and the general
 * task has preliminary results and an appeal. Returns a browser context for each account and one for a visitor.
 */
export async function stageDemo(browser, { url, output }, contextOptions = {}) {
  const options = { baseURL: url, locale: 'en-GB', timezoneId: 'Europe/Paris', reducedMotion: 'reduce' };
  const newContext = () => browser.newContext({ ...options, ...contextOptions });
  const contexts = { visitor: await newContext(), newcomer: await newContext(), administrator: await newContext() };
  const api = {};
  for (const [, login, token] of output.matchAll(/(\S+) +\S+\/welcome#(\S+)/g)) {
    contexts[login] = await newContext();
    api[login] = await signIn(contexts[login], '/api/session/link', { token });
  }
  await openMedicalTask(api);
  const setupToken = /\/setup#(\S+)/.exec(output)?.[1];
  return { contexts, api, url, setupToken, ...(await publishAndAppeal(api)) };
}

/** Returns a function that waits until `page` has shown all that it asked the server for. */
export function watchLoading(page) {
  const pending = new Set();
  let requests = 0;
  page.on('request', (request) => {
    pending.add(request);
    requests += 1;
  });
  for (const event of ['requestfinished', 'requestfailed']) page.on(event, (request) => pending.delete(request));
  page.on('framenavigated', () => pending.clear());
  return async () => {
    await page.getByRole('main').waitFor();
    for (let seen = -1; seen !== requests || pending.size > 0;) {
      seen = requests;
      await page.locator('[role=status] .mantine-Loader-root').first().waitFor({ state: 'hidden' });
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))');
    }
  };
}

/** Demo accounts cannot enter other campaigns, so the first administrator is created. */
async function createAdministrator({ contexts, setupToken }) {
  const account = { login: 'administrator', name: 'administrator', password: randomUUID() };
  const call = await signIn(contexts.administrator, '/api/setup', { token: setupToken, account });
  const { token } = await call('POST', '/api/account/tokens', { name: 'example' });
  return { call, token };
}

/** Brings an example of `campaigns/`, signs the `newcomer` context in as a new judge of it, and returns their page. */
export async function addExample(demo, campaign) {
  demo.administrator ??= await createAdministrator(demo);
  const { call, token } = demo.administrator;
  execFileSync(process.execPath, [MAIN, 'campaign', 'apply', `campaigns/${campaign}`], {
    cwd: root,
    env: { PALMARES_URL: demo.url, PALMARES_TOKEN: token },
    stdio: 'ignore',
  });
  const { link } = await call('POST', `/api/campaigns/${campaign}/invitations`, { name: 'judge-3', role: 'judge' });
  const account = { login: `${campaign}-judge`, name: 'judge-3', password: randomUUID() };
  await demo.contexts.newcomer.clearCookies();
  await signIn(demo.contexts.newcomer, '/api/invitations/accept', { token: link.split('#')[1], account });
  return `/c/${campaign}/t/main/judge`;
}
