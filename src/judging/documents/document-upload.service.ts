import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { User } from '../../accounts/user.entity.js';
import { organizes, type TaskScope } from '../../campaigns/scope.js';
import { Scopes } from '../../campaigns/scopes.service.js';
import type { Task, TaskRef } from '../../campaigns/task.entity.js';
import { lockTask } from '../../campaigns/tasks.service.js';
import { Corpora } from '../../corpora/corpora.service.js';
import { GaugedSource } from '../../corpora/gauged-source.js';
import { guardAgainstQuestions } from '../../corpora/questions-as-corpus.js';
import type { Encoding } from '../../evaluation/encodings.js';
import { both, type Localized } from '../../evaluation/language.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { Upkeep } from '../../platform/database/upkeep.service.js';
import { FileStore } from '../../platform/files/file-store.service.js';
import type { StoredFile } from '../../platform/files/stored-file.entity.js';
import type { ReportProgress } from '../../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../../platform/jobs/job-queue.service.js';
import type { JobResult } from '../../platform/jobs/job.entity.js';
import { found, Refusal, refuseErrors } from '../../platform/refusal.js';
import { citedByPool } from './citations.js';
import { addDocuments, type Addition, listed } from './document-changes.js';

export interface UploadOptions {
  confirm?: boolean | undefined;
  encoding?: Encoding | undefined;
}

interface DocumentsJob extends UploadOptions {
  fileId: string;
  userId: string;
  campaign: string;
  task: string;
}

const ADD_DOCUMENTS: JobKind<DocumentsJob> = { name: 'add-cited-documents', cancellable: true };

export function requireExternal({ slug, externalCorpus }: Task): void {
  if (externalCorpus !== null) return;
  throw new Refusal(409, 'corpus-not-external', {
    en: `The corpus of task "${slug}" is not external, so the task waits for no document.`,
    fr: `Le corpus de la tâche « ${slug} » n’est pas externe : la tâche n’attend aucun document.`,
  });
}

/** The task as it is now. Its corpus stays external until the transaction ends. */
export async function lockExternal(manager: EntityManager, { campaign, task: { id } }: TaskRef): Promise<TaskRef> {
  const task = await lockTask(manager, id, 'read');
  requireExternal(task);
  return { campaign, task };
}

function describe({ added, replaced, same, kept }: Addition, skipped: number): Localized[] {
  return [
    both(`Documents added: ${added.length}`, `Documents ajoutés : ${added.length}`),
    replaced.length > 0 && both(`Replaced: ${listed(replaced)}`, `Remplacés : ${listed(replaced)}`),
    same.length > 0 && both(`Already there: ${same.length}`, `Déjà présents : ${same.length}`),
    skipped > 0 &&
      both(`Skipped, since the pool does not cite them: ${skipped}`, `Ignorés, le pool ne les citant pas : ${skipped}`),
    kept.length > 0 &&
      both(
        `Left as they were, since judges have labelled or hold their items: ${listed(kept)}. To change them, reopen their questions first.`,
        `Laissés tels quels, des juges ayant jugé ou réservé leurs éléments : ${listed(kept)}. Pour les changer, rouvrez d’abord leurs questions.`,
      ),
  ].filter((line) => line !== false);
}

function confirmReplacement(ids: readonly string[], confirm = false): void {
  if (ids.length === 0) return;
  const consent = new Consent(confirm);
  consent.ask({
    en: `Documents that are already there with another text, which no judge has read, will be replaced: ${listed(ids)}.`,
    fr: `Des documents déjà présents avec un autre texte, qu’aucun juge n’a lu, seront remplacés : ${listed(ids)}.`,
  });
  consent.settle();
}

/** Takes from a file the documents of an external corpus that the pool cites, all or nothing. */
@Injectable()
export class DocumentUpload {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly upkeep: Upkeep,
    private readonly scopes: Scopes,
    private readonly corpora: Corpora,
  ) {
    jobs.handle(ADD_DOCUMENTS, { run: (job, report) => this.add(job, report) });
  }

  async start(scope: TaskScope, file: () => Promise<StoredFile>, options: UploadOptions): Promise<string> {
    const { user, campaign, task } = scope;
    requireExternal(task);
    const payload = { fileId: (await file()).id, userId: user.id, campaign: campaign.slug, task: task.slug };
    return this.jobs.startOnce(ADD_DOCUMENTS, { ...payload, ...options }, user.id);
  }

  /** The file is left to expire, so that a job cut short can run again. */
  private async add(job: DocumentsJob, report: ReportProgress): Promise<JobResult> {
    const { manager } = this.dataSource;
    const scope = await this.scopeOf(job);
    const wanted = new Set(await citedByPool(manager, scope.task, 'cited'));
    let read = 0;
    const onDocument = (): void => {
      // A long stretch of the file may have nothing to store.
      if (++read % 1000 === 0) report(source.progress(read));
    };
    const file = await this.files.get(job.fileId);
    const source = new GaugedSource({ ...this.files.source(file), hints: { encoding: job.encoding } }, file.size);
    const { corpus, problems } = await this.corpora.stage(source, () => report(source.progress(read)), {
      wanted,
      onDocument,
    });
    try {
      refuseErrors(problems, 'invalid-corpus', {
        en: 'The file has errors; nothing was changed.',
        fr: 'Le fichier contient des erreurs ; rien n’a été modifié.',
      });
      // Questions and documents may both be numbered.
      await guardAgainstQuestions(manager, corpus.id, scope.campaign.id, new Consent(true));
      report({ step: { en: 'Saving', fr: 'Enregistrement' }, done: 1, total: 1 });
      const addition = await this.save(job, corpus.id, file.name);
      return { subject: job.task, changes: describe(addition, read - corpus.documentCount), problems };
    } finally {
      await this.corpora.discardIfUnused(corpus.id);
      await this.upkeep.compact();
    }
  }

  private async save(job: DocumentsJob, corpusId: string, fileName: string): Promise<Addition> {
    const scope = await this.scopeOf(job);
    return this.dataSource.transaction(async (manager) => {
      const addition = await addDocuments(manager, await lockExternal(manager, scope), corpusId, { replaces: true });
      const { added, replaced } = addition;
      confirmReplacement(replaced, job.confirm);
      if (added.length + replaced.length === 0) return addition;
      await audit(manager, scope, 'change', {
        en: `Cited documents uploaded from ${fileName} (added: ${added.length}; replaced: ${replaced.length})`,
        fr: `Documents cités déposés depuis ${fileName} (ajoutés : ${added.length} ; remplacés : ${replaced.length})`,
      });
      return addition;
    });
  }

  /** With the rights that the person has by now. */
  private async scopeOf({ userId, campaign, task }: DocumentsJob): Promise<TaskScope> {
    const user = await this.dataSource.manager.findOneByOrFail(User, { id: userId });
    const { tasks } = found(await this.scopes.of(user, campaign));
    return found(tasks.find((scope) => scope.task.slug === task && organizes(scope)));
  }
}
