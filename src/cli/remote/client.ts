import { setTimeout as sleep } from 'node:timers/promises';
import createClient, { type Client } from 'openapi-fetch';
import { CliRefusal, cliLanguage, say } from '../output.js';
import type { components, paths } from './api.generated.js';
import { currentLogin, type StoredLogin } from './stored-login.js';

export type Api = Client<paths>;
export type Schemas = components['schemas'];

export function connect({ url, token }: StoredLogin = currentLogin()): Api {
  if (/[^ -~]/.test(token)) {
    throw new CliRefusal(
      say({
        en: 'The token holds a character that no token has, such as a curly quote. Copy the token again.',
        fr: 'Le jeton contient un caractère étranger aux jetons, tel qu’un guillemet courbe. Recopiez le jeton.',
      }),
    );
  }
  return clientOf(url, { authorization: `Bearer ${token}` });
}

export function clientOf(url: string, headers: Record<string, string>): Api {
  const unreachable = (error: unknown): never => {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = cause?.code ?? cause?.message ?? message;
    throw new CliRefusal(say({ en: `Cannot reach ${url}: ${why}.`, fr: `Impossible de joindre ${url} : ${why}.` }));
  };
  return createClient<paths>({
    baseUrl: url,
    headers: { ...headers, 'accept-language': cliLanguage() },
    fetch: (request) => fetch(request).catch(unreachable),
  });
}

/** The response's data, or the server's refusal as the command's. */
export async function unwrap<Data>(call: Promise<{ data?: Data; error?: unknown; response: Response }>): Promise<Data> {
  const { data, error, response } = await call;
  if (response.ok) return data as Data;
  const refusal = error as Partial<Schemas['Error']> | undefined;
  throw new CliRefusal(refusal?.message ?? `HTTP ${response.status} ${response.statusText}`, refusal?.problems);
}

export function formOf(fileName: string): (body: Record<string, string | Blob | undefined>) => FormData {
  return (body) => {
    const form = new FormData();
    for (const [field, value] of Object.entries(body)) {
      if (typeof value === 'string') form.set(field, value);
      else if (value) form.set(field, value, fileName);
    }
    return form;
  };
}

export async function pollUntil<State>(read: () => Promise<State>, isOver: (state: State) => boolean): Promise<State> {
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 1000)) {
    const state = await read();
    if (isOver(state)) return state;
    await sleep(pause);
  }
}
