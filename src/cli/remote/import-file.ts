import { createWriteStream, openAsBlob } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileSource } from '../../formats/disk.js';
import { ARCHIVE_PROBLEMS } from '../../formats/messages/archive.js';
import { showProblem, type ShownProblem } from '../../formats/problem.js';
import { reportTo } from '../../formats/report.js';
import { sha256Of, type Source } from '../../formats/source.js';
import { writeZip } from '../../formats/zip.js';
import { orCannotRead } from '../offline/file-failure.js';
import { cliLanguage, CliRefusal, say } from '../output.js';
import { type Api, needsYes, type Schemas, unwrap } from './client.js';
import { ProgressLine } from './progress-line.js';
import { type Reply, Transfer, type TransferProgress } from './transfer.js';

/** Quick, and with a fixed date: the same files give the same bytes, so that their upload can resume. */
const ZIP_OPTIONS = { mtime: new Date(2000, 0, 1), compressionLevel: 1 };

/** A file on disk, or files to zip, by their paths in the archive. */
export type Sendable = { file: string } | { name: string; entries: Map<string, Source> };

/** Starts the job that reads an upload. */
type StartJob = (upload: string) => Promise<Reply<Schemas['StartedJob']>>;

function labelOf({ stage, step }: TransferProgress, name: string): string {
  return {
    sending: say({ en: `Sending ${name}`, fr: `Envoi de ${name}` }),
    reconnecting: say({ en: 'Connection lost; trying again', fr: 'Connexion perdue ; nouvel essai' }),
    storing: step ?? say({ en: 'Waiting for the server', fr: 'En attente du serveur' }),
    cancelling: say({ en: 'Cancelling', fr: 'Annulation' }),
  }[stage];
}

const cancelled = (): CliRefusal =>
  new CliRefusal({ en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' });

/** Returns the warnings about the entries that are left out: links, devices and pipes. */
async function zip(entries: Map<string, Source>, archive: string, signal: AbortSignal): Promise<ShownProblem[]> {
  const skipped: ShownProblem[] = [];
  const all = [...entries].map(([path, source]) => ({ path, source }));
  for (const { source } of all.filter((entry) => entry.source.special)) {
    const report = reportTo(source.name, (problem) => skipped.push(showProblem(problem, cliLanguage())));
    report(ARCHIVE_PROBLEMS['skipped-entry']());
  }
  const files = all.filter(({ source }) => !source.special);
  await pipeline(writeZip(files, ZIP_OPTIONS), createWriteStream(archive), { signal }).catch((failure: unknown) => {
    throw signal.aborted ? cancelled() : failure;
  });
  return skipped;
}

/** Sends, and waits for a job that succeeds. Ctrl+C cancels; after any other stop, the same command resumes. */
export async function importFile(api: Api, what: Sendable, start: StartJob, remedy?: string): Promise<Schemas['Job']> {
  const name = 'file' in what ? basename(what.file) : what.name;
  const line = new ProgressLine();
  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (): void => interruption.abort();
  const onProgress = (progress: TransferProgress): void => line.show(labelOf(progress, name), progress);
  const transfer = new Transfer({ api, unwrap, signal, onProgress });
  const scratch = await mkdtemp(join(tmpdir(), 'palmares-'));
  process.once('SIGINT', interrupt);
  try {
    const preparing = say({ en: `Preparing ${name}`, fr: `Préparation de ${name}` });
    line.show(preparing, { done: 0, total: null, secondsLeft: null });
    const path = 'file' in what ? what.file : join(scratch, 'archive.zip');
    const skipped = 'file' in what ? [] : await zip(what.entries, path, signal);
    const [blob, fingerprint] = await orCannotRead(path, Promise.all([openAsBlob(path), sha256Of(fileSource(path))]));
    const upload = await transfer.send(blob, name, fingerprint);
    if (upload === null) throw cancelled();
    const started = await unwrap(start(upload));
    const job = await transfer.follow(started.job, upload);
    const problems = [...skipped, ...job.problems];
    if (job.failure && job.consequences.length > 0) throw needsYes(job.failure.message, job.consequences, remedy);
    if (job.failure) throw new CliRefusal(job.failure.message, problems);
    return { ...job, problems };
  } finally {
    process.off('SIGINT', interrupt);
    line.clear();
    await rm(scratch, { recursive: true, force: true });
  }
}
