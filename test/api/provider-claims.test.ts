import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Client, ok } from '../support/client.js';
import { startProvider } from '../support/identity-provider.js';
import { freePort } from '../support/program.js';
import { useServer } from '../support/server.js';

const env = {};
let provider;
beforeAll(async () => {
  server.url = `http://127.0.0.1:${await freePort()}`;
  provider = await startProvider(server.url);
  Object.assign(env, provider.env);
});
const server = useServer({ env });
afterAll(() => provider.stop());

/** Goes to the provider and back as a new browser would, and returns the account. */
async function signInAs(visitor: object) {
  provider.visitor = visitor;
  const client = new Client(server.url);
  const cookies: string[] = [];
  let { url } = await ok(client.post('/api/session/provider', {}));
  while (!url.startsWith(server.url)) {
    const { headers } = await fetch(url, { redirect: 'manual', headers: { cookie: cookies.join('; ') } });
    cookies.unshift(...headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
    url = new URL(headers.get('location'), url).href;
  }
  expect((await client.get(url.slice(server.url.length))).headers.get('location')).toBe('/sign-in?provider=done');
  return (await ok(client.get('/api/session'))).user;
}

test.each([
  ['true', true, 'true@example.org'],
  ['true-as-text', 'true', 'true-as-text@example.org'],
  ['false', false, 'false'],
  ['false-as-text', 'false', 'false-as-text'],
  ['absent', undefined, 'absent'],
])('an address is the login only if it is verified: %s', async (sub, flag, login) => {
  const visitor = { sub, email: `${sub}@example.org`, email_verified: flag, preferred_username: sub };
  expect((await signInAs(visitor)).login).toBe(login);
});

test('two people with one user name each get an account, and come back to it', async () => {
  const first = await signInAs({ sub: '1', preferred_username: 'judge' });
  const second = await signInAs({ sub: '2', preferred_username: 'Judge' });
  expect([first.login, second.login]).toEqual(['judge', expect.stringMatching(/^judge-\w+$/)]);
  expect((await signInAs({ sub: '2', preferred_username: 'Judge' })).id).toBe(second.id);
});

test('people sign in while the provider fails to give their profile', async () => {
  const visitor = { sub: '3', email: 'judge-3@example.org', email_verified: true };
  const { id } = await signInAs(visitor);
  provider.hasProfiles = false;
  expect((await signInAs(visitor)).id).toBe(id);
  expect((await signInAs({ sub: '4' })).login).toMatch(/^user-/);
});
