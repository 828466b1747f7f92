import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { printable } from '../../formats/messages/catalog.js';
import { cannotWrite } from '../offline/file-failure.js';
import { CliRefusal, printJson, say } from '../output.js';
import { type Api, connect, unwrap } from './client.js';
import { downloadCorpus } from './download-corpus.js';
import { findTask } from './lookup.js';

export interface DownloadOptions {
  task: string;
  out: string;
  acceptLicence?: boolean;
  json?: boolean;
}

const PROVIDED = '/api/campaigns/{campaign}/tasks/{task}/provided-documents';

interface Params {
  path: { campaign: string; task: string };
}

export async function downloadTask(
  campaign: string,
  { task: id, out, acceptLicence, json }: DownloadOptions,
): Promise<void> {
  const api = connect();
  const task = await findTask(api, campaign, id);
  const params = { path: { campaign, task: id } };
  const organizes = task.roles.includes('organizer');
  const files: string[] = [];
  const fetchFile = async (what: 'questions' | 'corpus'): Promise<void> => {
    const file = join(out, `${basename(id)}-${what}.jsonl`);
    if (what === 'corpus') await downloadCorpus(api, params, file);
    else {
      const body = await unwrap(
        api.GET('/api/campaigns/{campaign}/tasks/{task}/released-questions/file', { params, parseAs: 'stream' }),
      );
      await save(body ? Readable.fromWeb(body as ReadableStream) : Readable.from([]), file);
    }
    files.push(file);
    if (!json) process.stdout.write(`${file}\n`);
  };
  const { ranking } = await unwrap(api.GET(PROVIDED, { params }));
  const fetchProvided = async (format: 'trec' | 'jsonl'): Promise<void> => {
    const body = await unwrap(
      api.GET(`${PROVIDED}/file`, { params: { ...params, query: { format } }, parseAs: 'stream' }),
    );
    const file = join(out, `${basename(id)}-provided.${format === 'trec' ? 'run' : format}`);
    await save(body ? Readable.fromWeb(body as ReadableStream) : Readable.from([]), file);
    files.push(file);
    if (!json) process.stdout.write(`${file}\n`);
  };

  if (organizes || task.timeline.questionsReleased) await fetchFile('questions');
  else
    process.stderr.write(
      `${say({ en: 'The questions are not released yet.', fr: 'Les questions ne sont pas encore diffusées.' })}\n`,
    );
  if (ranking) await fetchProvided('trec');
  if (task.hasCorpus && (organizes || task.timeline.corpusReleased)) {
    if (!organizes) await settleLicence(api, params, acceptLicence ?? false);
    await fetchFile('corpus');
    if (ranking) await fetchProvided('jsonl');
  }
  if (files.length === 0)
    throw new CliRefusal(say({ en: 'There is nothing to download yet.', fr: 'Il n’y a encore rien à télécharger.' }));
  if (json) printJson({ files });
}

async function settleLicence(api: Api, params: Params, accepts: boolean): Promise<void> {
  const { text, sha256, acceptedAt } = await unwrap(
    api.GET('/api/campaigns/{campaign}/tasks/{task}/licence', { params }),
  );
  if (text === '' || acceptedAt) return;
  process.stderr.write(`${text.split(/\r?\n/).map(printable).join('\n')}\n\n`);
  if (!accepts) {
    throw new CliRefusal(
      say({
        en: 'The corpus comes under the licence above. To accept it, run this again with --accept-licence.',
        fr: 'Le corpus est soumis à la licence ci-dessus. Pour l’accepter, relancez avec --accept-licence.',
      }),
    );
  }
  await unwrap(api.POST('/api/campaigns/{campaign}/tasks/{task}/licence/acceptances', { params, body: { sha256 } }));
}

/** The file takes its name only once it is whole. */
async function save(content: Readable, file: string): Promise<void> {
  const partial = `${file}.part`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await pipeline(content, createWriteStream(partial));
    await rename(partial, file);
  } catch (error) {
    content.destroy();
    await rm(partial, { force: true }).catch(() => undefined);
    throw cannotWrite(file, error);
  }
}
