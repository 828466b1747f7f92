import { realpath, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Encoding } from '../../evaluation/encodings.js';
import { diskFolder } from '../../formats/disk.js';
import type { Source } from '../../formats/source.js';
import { orCannotRead } from '../offline/file-failure.js';
import { printJson, printLines, printProblems, say } from '../output.js';
import { connect, TASK } from './client.js';
import { importFile, type Sendable } from './import-file.js';
import { findTask } from './lookup.js';

export interface CorpusUploadOptions {
  campaign: string;
  task: string;
  encoding?: Encoding;
  yes?: boolean;
  json?: boolean;
}

/** A folder goes as a zip that holds it, which the server reads as the folder itself. */
async function sendableAt(path: string): Promise<Sendable> {
  const stats = await orCannotRead(path, stat(path));
  if (!stats.isDirectory()) return { file: path };
  const real = await realpath(path);
  const folder = await diskFolder(dirname(real)).file(basename(real));
  const entries = new Map<string, Source>();
  for await (const file of folder?.files?.() ?? []) entries.set(file.name, file);
  return { name: `${basename(real)}.zip`, entries };
}

export async function uploadCorpus(path: string, options: CorpusUploadOptions): Promise<void> {
  const { campaign, task, encoding, yes, json } = options;
  const api = connect();
  const sendable = await sendableAt(path);
  await findTask(api, campaign, task);
  const { changes, problems } = await importFile(api, sendable, (upload) =>
    api.POST(`${TASK}/corpus/from-upload`, {
      params: { path: { campaign, task } },
      body: { upload, encoding, confirm: yes ?? false },
    }),
  );
  if (json) return printJson({ changes, problems });
  printProblems(problems);
  const unchanged = say({
    en: 'The task already has these documents: nothing changed.',
    fr: 'La tâche a déjà ces documents : rien n’a changé.',
  });
  printLines(changes.join('\n') || unchanged);
}
