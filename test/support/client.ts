import { setTimeout as sleep } from 'node:timers/promises';

export interface Reply {
  status: number;
  headers: Headers;
  bytes: Buffer;
  text: string;
  body;
}

/** One person at the HTTP API: with a bearer token, or with a cookie and its CSRF token, like a browser. */
export class Client {
  cookie = '';
  csrfToken = '';
  /** The account, once signed in. */
  user;

  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  /** For the `palmares` command. */
  get env() {
    return { PALMARES_URL: this.url, PALMARES_TOKEN: this.token };
  }

  async request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}): Promise<Reply> {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      redirect: 'manual',
      body: isJson ? JSON.stringify(body) : (body as FormData),
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(this.cookie && { cookie: this.cookie, 'x-csrf-token': this.csrfToken }),
        ...headers,
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const parsed = response.headers.get('content-type')?.includes('application/json') ? JSON.parse(text) : undefined;
    this.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? this.cookie;
    const session = parsed?.session ?? parsed;
    if (session?.csrfToken) ({ csrfToken: this.csrfToken, user: this.user } = session);
    return { status: response.status, headers: response.headers, bytes, text, body: parsed };
  }

  get = (path: string) => this.request('GET', path);
  post = (path: string, body?: unknown) => this.request('POST', path, body);
  put = (path: string, body?: unknown) => this.request('PUT', path, body);
  patch = (path: string, body?: unknown) => this.request('PATCH', path, body);
  delete = (path: string) => this.request('DELETE', path);

  upload(path: string, name: string, content: string | Buffer, fields: Record<string, string> = {}) {
    return this.post(path, formWith(name, content, fields));
  }

  /** The same person, with an API token instead of a cookie. */
  async withToken() {
    return new Client(this.url, (await ok(this.post('/api/account/tokens', { name: 'test' }))).token);
  }

  /** The job, once it is done or has failed. */
  finished(job: string) {
    return eventually(
      () => ok(this.get(`/api/jobs/${job}`)),
      ({ state }) => state === 'done' || state === 'failed',
    );
  }
}

export function formWith(name: string, content: string | Buffer, fields: Record<string, string> = {}) {
  const form = new FormData();
  for (const [field, value] of Object.entries(fields)) form.set(field, value);
  form.set('file', new Blob([content]), name);
  return form;
}

/** The body of a request that must succeed. */
export async function ok(request: Promise<Reply>) {
  const { status, body, text } = await request;
  if (status >= 300) throw new Error(`Expected success, got ${status}: ${text}`);
  return body;
}

export async function eventually<T>(read: () => Promise<T>, isReady: (value: T) => boolean): Promise<T> {
  // Each look takes processor time from the work that it waits for.
  for (let pause = 40, deadline = Date.now() + 90_000; ; await sleep((pause = Math.min(400, pause * 1.5)))) {
    const value = await read();
    if (isReady(value)) return value;
    if (Date.now() > deadline) throw new Error(`Still waiting, at ${JSON.stringify(value)}`);
  }
}
