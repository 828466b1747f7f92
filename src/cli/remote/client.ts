import { setTimeout as sleep } from 'node:timers/promises';
import createClient, { type Client } from 'openapi-fetch';
import { CliRefusal, cliLanguage, say } from '../output.js';
import type { components, paths } from './api.generated.js';

export type Api = Client<paths>;
export type Schemas = components['schemas'];

export function connect(): Api {
  const { PALMARES_URL: url = 'http://127.0.0.1:3000', PALMARES_TOKEN: token } = process.env;
  if (!token) {
    throw new CliRefusal(
      say({
        en: 'Set PALMARES_TOKEN to an API token, from your account page, and PALMARES_URL to the server.',
        fr: 'Mettez dans PALMARES_TOKEN un jeton d’API, créé sur la page de votre compte, et dans PALMARES_URL le serveur.',
      }),
    );
  }
  if (/[^ -~]/.test(token.trim())) {
    throw new CliRefusal(
      say({
        en: 'PALMARES_TOKEN holds a character that no token has, such as a curly quote. Copy the token again.',
        fr: 'PALMARES_TOKEN contient un caractère étranger aux jetons, tel qu’un guillemet courbe. Recopiez le jeton.',
      }),
    );
  }
  const unreachable = (error: unknown): never => {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = cause?.code ?? cause?.message ?? message;
    throw new CliRefusal(say({ en: `Cannot reach ${url}: ${why}.`, fr: `Impossible de joindre ${url} : ${why}.` }));
  };
  if (!/^https?:\/\/./.test(url) || !URL.canParse(url)) unreachable(new Error('PALMARES_URL must start with http'));
  return createClient<paths>({
    baseUrl: url,
    headers: { authorization: `Bearer ${token.trim()}`, 'accept-language': cliLanguage() },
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
