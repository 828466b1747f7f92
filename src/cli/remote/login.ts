import { hostname } from 'node:os';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Localized } from '../../evaluation/language.js';
import { CliRefusal, say, tell } from '../output.js';
import { clientOf, connect, type Schemas, unwrap } from './client.js';
import {
  DEFAULT_URL,
  forgetLogin,
  loginFile,
  readLogin,
  serverUrl,
  type StoredLogin,
  writeLogin,
} from './stored-login.js';

/** From a terminal, which does not show the password, or as two lines of piped input. */
async function askCredentials(): Promise<Schemas['Credentials']> {
  const terminal = Boolean(process.stdin.isTTY);
  let echo = true;
  const output = new Writable({
    write(chunk: Buffer, _, done): void {
      if (echo && terminal) process.stderr.write(chunk);
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output, terminal, historySize: 0, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  const ask = async (prompt: Localized, shown: boolean): Promise<string> => {
    reader.setPrompt(say(prompt));
    reader.prompt();
    echo = shown;
    return ((await lines.next()).value as string | undefined) ?? '';
  };
  const login = await ask({ en: 'Login: ', fr: 'Identifiant : ' }, true);
  const password = login && (await ask({ en: 'Password: ', fr: 'Mot de passe : ' }, false));
  reader.close();
  if (terminal) process.stderr.write('\n');
  if (password) return { login, password };
  throw new CliRefusal({
    en: 'Give a login and a password, one a line, or use --token.',
    fr: 'Donnez un identifiant et un mot de passe, un par ligne, ou utilisez --token.',
  });
}

async function tokenByPassword(url: string): Promise<StoredLogin> {
  // A redirection would carry the password elsewhere.
  const signingIn = clientOf(url, {}).POST('/api/session', { body: await askCredentials(), redirect: 'error' });
  const session = await unwrap(signingIn);
  const cookies = (await signingIn).response.headers.getSetCookie();
  const cookie = cookies.map((one) => one.split(';')[0]).join('; ');
  const api = clientOf(url, { cookie, 'x-csrf-token': session.csrfToken ?? '' });
  const name = `palmares login (${hostname()})`.slice(0, 200);
  const { id, token } = await unwrap(api.POST('/api/account/tokens', { body: { name } }));
  await unwrap(api.DELETE('/api/session'));
  return { url, token, tokenId: id };
}

async function revoke({ url, token, tokenId }: StoredLogin): Promise<void> {
  if (!tokenId) return;
  const params = { path: { token: tokenId } };
  const outcome = await connect({ url, token })
    .DELETE('/api/account/tokens/{token}', { params })
    .catch(() => null);
  if (outcome?.response.ok || outcome?.response.status === 401) return;
  tell({
    en: `The token could not be revoked on ${url}: revoke it from your account page.`,
    fr: `Le jeton n’a pas pu être révoqué sur ${url} : révoquez-le depuis la page de votre compte.`,
  });
}

export async function login(given: string | undefined, options: { token?: string }): Promise<void> {
  const previous = readLogin();
  const url = serverUrl(given ?? (process.env['PALMARES_URL'] || previous?.url || DEFAULT_URL));
  const stored = options.token === undefined ? await tokenByPassword(url) : { url, token: options.token.trim() };
  const { user } = await unwrap(connect(stored).GET('/api/session'));
  writeLogin(stored);
  if (previous && previous.token !== stored.token) await revoke(previous);
  tell({
    en: `Signed in to ${url} as ${user?.login}. The token is in ${loginFile()}.`,
    fr: `Connexion à ${url} avec le compte ${user?.login}. Le jeton est dans ${loginFile()}.`,
  });
  if (process.env['PALMARES_TOKEN']) {
    tell({ en: 'PALMARES_TOKEN is set, and wins over it.', fr: 'PALMARES_TOKEN est défini, et l’emporte sur lui.' });
  }
}

export async function logout(): Promise<void> {
  const stored = readLogin();
  forgetLogin();
  if (!stored) return tell({ en: 'You were not signed in.', fr: 'Aucune connexion n’était enregistrée.' });
  await revoke(stored);
  tell({ en: `Signed out of ${stored.url}.`, fr: `Déconnexion de ${stored.url}.` });
}
