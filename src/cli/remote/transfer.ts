// Shared by the command line and the browser: nothing here may need Node.
import type { Client } from 'openapi-fetch';
import type { components, paths } from './api.generated.js';

type Schemas = components['schemas'];

const PART_BYTES = 2 * 2 ** 20;
const RETRY_MILLISECONDS = 120_000;
const PACE_MILLISECONDS = 20_000;
/** What a proxy answers while the server is away. */
const GATEWAY_STATUSES = [502, 503, 504];

export interface TransferProgress {
  /** `storing` covers all that the server's job does. */
  stage: 'sending' | 'reconnecting' | 'storing' | 'cancelling';
  /** The job's current step, as the server words it. */
  step?: string;
  done: number;
  total: number | null;
  secondsLeft: number | null;
}

/** What the API client returns. */
export interface Reply<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

export interface TransferOptions {
  api: Client<paths>;
  unwrap<Data>(call: Promise<Reply<Data>>): Promise<Data>;
  /** Aborted to cancel. */
  signal: AbortSignal;
  onProgress(progress: TransferProgress): void;
}

/** Tells the time left from the pace of the last seconds, so that what an earlier attempt did is not counted. */
export class Pace {
  private samples: { at: number; done: number; total: number | null }[] = [];

  secondsLeft(done: number, total: number | null, at = Date.now()): number | null {
    const last = this.samples.at(-1);
    if (last && (last.total !== total || last.done > done)) this.samples = [];
    this.samples.push({ at, done, total });
    while (at - (this.samples[1]?.at ?? at) > PACE_MILLISECONDS) this.samples.shift();
    const [first] = this.samples;
    if (!first || total === null || done === first.done || at - first.at < 1000) return null;
    return Math.ceil(((total - done) * (at - first.at)) / (done - first.done) / 1000);
  }
}

export function timeLeftText(seconds: number, language: string): string {
  const [count, unit] = seconds < 90 ? [seconds, 'second'] : [Math.round(seconds / 60), 'minute'];
  return count.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

/** The `bodySerializer` of an upload. */
export function asFormData(body: Record<string, string | Blob | undefined> | undefined): FormData {
  const form = new FormData();
  for (const [field, value] of Object.entries(body ?? {})) if (value !== undefined) form.set(field, value);
  return form;
}

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Sends a file in parts and follows the job that reads it, through lost connections. */
export class Transfer {
  private last: TransferProgress = { stage: 'sending', done: 0, total: null, secondsLeft: null };
  private readonly pace = new Pace();

  constructor(private readonly options: TransferOptions) {}

  /** Sends what the server lacks. Returns the upload's id, or null if it was cancelled. */
  async send(file: Blob, name: string, fingerprint: string): Promise<string | null> {
    const { api, signal } = this.options;
    const { size } = file;
    const opened = await this.options.unwrap(api.POST('/api/uploads', { body: { name, size, fingerprint } }));
    const params = { path: { upload: opened.id } };
    try {
      for (let { received } = opened; received < size;) {
        this.report('sending', received, size);
        // Read before the request, so that a file that changed or went away is not taken for a lost connection.
        const part = new Blob([await file.slice(received, received + PART_BYTES).arrayBuffer()]);
        const body = { offset: String(received), file: part };
        ({ received } = await this.withRetries(() =>
          api.POST('/api/uploads/{upload}/parts', { params, body, bodySerializer: asFormData, signal }),
        ));
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    if (!signal.aborted) return opened.id;
    await this.discard(opened.id);
    return null;
  }

  /** The job once it is over. Its upload is then deleted, unless it may be needed for another try. */
  async follow(job: string, upload: string): Promise<Schemas['Job']> {
    const { api, signal } = this.options;
    const params = { path: { job } };
    let cancelling = false;
    for (let wait = 50; ; wait = Math.min(wait * 1.5, 500)) {
      if (signal.aborted && !cancelling) {
        await this.withRetries(() => api.POST('/api/jobs/{job}/cancel', { params }));
        cancelling = true;
      }
      const state = await this.withRetries(() => api.GET('/api/jobs/{job}', { params }));
      if (state.state === 'done' || state.state === 'failed') {
        const mayRunAgain = state.preview || state.consequences.length > 0 || state.failure?.code === 'job-failed';
        if (!mayRunAgain) await this.discard(upload);
        return state;
      }
      const { step, done = 0, total = null } = state.progress ?? {};
      if (cancelling) this.report('cancelling', 0, null);
      else this.report('storing', done, total, step);
      await pause(wait);
    }
  }

  /** A failure is ignored, since the upload will expire. */
  private async discard(upload: string): Promise<void> {
    await this.options.api.DELETE('/api/uploads/{upload}', { params: { path: { upload } } }).catch(() => undefined);
  }

  private report(stage: TransferProgress['stage'], done: number, total: number | null, step?: string): void {
    this.last = { stage, ...(step && { step }), done, total, secondsLeft: this.pace.secondsLeft(done, total) };
    this.options.onProgress(this.last);
  }

  private async withRetries<Data>(call: () => Promise<Reply<Data>>): Promise<Data> {
    let giveUpAt: number | undefined;
    for (let wait = 250; ; wait = Math.min(wait * 2, 3000)) {
      const attempt = call();
      const isLost = await attempt.then(
        ({ response }) => GATEWAY_STATUSES.includes(response.status),
        () => true,
      );
      giveUpAt ??= Date.now() + RETRY_MILLISECONDS;
      if (!isLost || this.options.signal.aborted || Date.now() > giveUpAt) return this.options.unwrap(attempt);
      this.options.onProgress({ ...this.last, stage: 'reconnecting', secondsLeft: null });
      await pause(wait);
    }
  }
}
