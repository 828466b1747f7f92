import { realpath, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { diskFolder } from '../../../formats/disk.js';
import type { Source } from '../../../formats/source.js';
import { orCannotRead } from '../../offline/file-failure.js';
import { CliRefusal, printJson, printLines, printProblems, say } from '../../output.js';
import { connect, TASK } from '../client.js';
import { importFile, type Sendable } from '../import-file.js';
import { findTask } from '../lookup.js';
import type { UploadOptions } from './options.js';
import { uploadCited } from './upload-cited.js';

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

function notExternal(task: string): CliRefusal {
  return new CliRefusal({
    en: `The corpus of task "${task}" is not external, so it takes one file, archive or folder, whole, and teams download it.`,
    fr: `Le corpus de la tâche « ${task} » n’est pas externe : elle prend un seul fichier, archive ou dossier, en entier, que les équipes téléchargent.`,
  });
}

export async function uploadCorpus(paths: string[], options: UploadOptions): Promise<void> {
  const { campaign, task, encoding, yes, json } = options;
  const api = connect();
  for (const path of paths) await orCannotRead(path, stat(path));
  if ((await findTask(api, campaign, task)).externalCorpus !== null) return uploadCited(api, paths, options);
  const [path = '', ...others] = paths;
  if (others.length > 0 || options.replace) throw notExternal(task);
  const sendable = await sendableAt(path);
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
