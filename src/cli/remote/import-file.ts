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
import { cannotRead } from '../offline/file-failure.js';
import { cliLanguage, CliRefusal, say } from '../output.js';
import { type Api, type Schemas, unwrap } from './client.js';
import { ProgressLine } from './progress-line.js';
import { Transfer, type TransferProgress } from './transfer.js';

/** Quick, and with a fixed date: the same files give the same bytes, so that their upload can resume. */
const ZIP_OPTIONS = { mtime: new Date(2000, 0, 1), compressionLevel: 1 };

/** A file on disk, or files to zip, by their paths in the archive. */
export type Sendable = { file: string } | { name: string; entries: Map<string, Source> };

/** Starts the job that reads an upload. */
export type StartJob = (
  upload: string,
) => Promise<{ data?: Schemas['StartedJob']; error?: unknown; response: Response }>;

function labelOf({ stage, step }: TransferProgress, name: string): string {
  return {
    sending: say({ en: `Sending ${name}`, fr: `Envoi de ${name}` }),
    reconnecting: say({ en: 'Connection lost; trying again', fr: 'Connexion perdue ; nouvel essai' }),
    storing: step ?? say({ en: 'Waiting for the server', fr: 'En attente du serveur' }),
    cancelling: say({ en: 'Cancelling', fr: 'Annulation' }),
  }[stage];
}

export function needsYes(message: string, consequences: string[], remedy?: string): CliRefusal {
  const usual = say({ en: 'To go on, run it again with --yes.', fr: 'Pour continuer, relancez avec --yes.' });
  return new CliRefusal([message, ...consequences.map((one) => `- ${one}`), remedy ?? usual].join('\n'));
}

/** Returns the warnings about the entries that cannot leave the machine. */
async function zip(entries: Map<string, Source>, archive: string, signal: AbortSignal): Promise<ShownProblem[]> {
  const skipped: ShownProblem[] = [];
  const all = [...entries].map(([path, source]) => ({ path, source }));
  for (const { source } of all.filter((entry) => entry.source.special)) {
    const report = reportTo(source.name, (problem) => skipped.push(showProblem(problem, cliLanguage())));
    report(ARCHIVE_PROBLEMS['skipped-entry']());
  }
  const files = all.filter(({ source }) => !source.special);
  await pipeline(writeZip(files, ZIP_OPTIONS), createWriteStream(archive), { signal });
  return skipped;
}

/** Sends, and waits for a job that succeeds. Ctrl+C cancels; after any other stop, the same command resumes. */
export async function importFile(api: Api, what: Sendable, start: StartJob, remedy?: string): Promise<Schemas['Job']> {
  const name = 'file' in what ? basename(what.file) : what.name;
  const cancelled = new CliRefusal(
    say({ en: 'Cancelled; nothing was changed.', fr: 'Annulé ; rien n’a été modifié.' }),
  );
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
    const skipped =
      'file' in what
        ? []
        : await zip(what.entries, path, signal).catch((failure: unknown) => {
            throw signal.aborted ? cancelled : failure;
          });
    const [blob, fingerprint] = await Promise.all([openAsBlob(path), sha256Of(fileSource(path))]).catch(
      (failure: unknown) => {
        throw cannotRead(path, failure);
      },
    );
    const upload = await transfer.send(blob, name, fingerprint);
    if (upload === null) throw cancelled;
    const reply = await start(upload);
    const refusal = reply.error as Schemas['Error'] | undefined;
    if (refusal?.code === 'needs-confirmation') throw needsYes(refusal.message, refusal.consequences ?? []);
    const job = await transfer.follow((await unwrap(Promise.resolve(reply))).job, upload);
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
