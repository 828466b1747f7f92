import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { cannotWrite } from '../offline/file-failure.js';
import { CliRefusal, printJson, printLines, tell } from '../output.js';
import { type Api, connect, saveResponse, TASK, type TaskParams, unwrap } from './client.js';
import { downloadFiles } from './download-files.js';
import { findTask } from './lookup.js';
import { downloadResumably } from './resumable-download.js';

export interface DownloadOptions {
  task: string;
  out: string;
  acceptLicence?: boolean;
  json?: boolean;
}

export async function downloadTask(campaign: string, options: DownloadOptions): Promise<void> {
  const { task: id, out, acceptLicence = false, json } = options;
  const api = connect();
  const task = await findTask(api, campaign, id);
  const params = { path: { campaign, task: id } };
  const organizes = task.roles.includes('organizer');
  const { ranking } = await unwrap(api.GET(`${TASK}/provided-documents`, { params }));
  const files: string[] = [];

  async function save(name: string, write: (file: string) => Promise<void>): Promise<void> {
    const file = join(out, `${basename(id)}-${name}`);
    const folder = dirname(file);
    await mkdir(folder, { recursive: true }).catch((failure: unknown) => Promise.reject(cannotWrite(file, failure)));
    await write(file);
    files.push(file);
    if (!json) printLines(file);
  }
  const questions = (file: string): Promise<void> =>
    saveResponse(file, api.GET(`${TASK}/released-questions/file`, { params, parseAs: 'stream' }));
  const provided = (file: string, format: 'trec' | 'jsonl'): Promise<void> =>
    saveResponse(
      file,
      api.GET(`${TASK}/provided-documents/file`, { params: { ...params, query: { format } }, parseAs: 'stream' }),
    );

  if (organizes || task.timeline.questionsReleased) await save('questions.jsonl', questions);
  else tell({ en: 'The questions are not released yet.', fr: 'Les questions ne sont pas encore diffusées.' });
  if (ranking) await save('provided.run', (file) => provided(file, 'trec'));
  if (task.hasCorpus && (organizes || task.timeline.corpusReleased)) {
    if (!organizes) await requireLicence(api, params, acceptLicence);
    await save('corpus.jsonl', (file) => downloadCorpus(api, params, file));
    if (ranking) await save('provided.jsonl', (file) => provided(file, 'jsonl'));
  }
  if (task.externalCorpus !== null) {
    tell({
      en: `The corpus is not on this server: ${task.externalCorpus}`,
      fr: `Le corpus n’est pas sur ce serveur : ${task.externalCorpus}`,
    });
  }
  await downloadFiles({
    api,
    params,
    organizes,
    acceptLicence,
    save: (name, write) => save(join('files', basename(name)), write),
  });
  if (files.length === 0) {
    throw new CliRefusal({ en: 'There is nothing to download yet.', fr: 'Il n’y a encore rien à télécharger.' });
  }
  if (json) printJson({ files });
}

async function downloadCorpus(api: Api, params: TaskParams, file: string): Promise<void> {
  const expected = await unwrap(api.GET(`${TASK}/corpus/checksum`, { params }));
  await downloadResumably(file, expected, (headers) =>
    api.GET(`${TASK}/corpus/file`, { params, headers, parseAs: 'stream' }),
  );
}

async function requireLicence(api: Api, params: TaskParams, accepts: boolean): Promise<void> {
  const { text, sha256, acceptedAt } = await unwrap(api.GET(`${TASK}/licence`, { params }));
  if (text === '' || acceptedAt) return;
  for (const line of [...text.split(/\r?\n/), '']) tell(line);
  if (!accepts) {
    throw new CliRefusal({
      en: 'The corpus comes under the licence above. To accept it, run this again with --accept-licence.',
      fr: 'Le corpus est soumis à la licence ci-dessus. Pour l’accepter, relancez avec --accept-licence.',
    });
  }
  await unwrap(api.POST(`${TASK}/licence/acceptances`, { params, body: { sha256 } }));
}
