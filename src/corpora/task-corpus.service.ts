import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { User } from '../accounts/user.entity.js';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import { Scopes } from '../campaigns/scopes.service.js';
import { hasDocuments, type Task } from '../campaigns/task.entity.js';
import { lockTask, Tasks } from '../campaigns/tasks.service.js';
import type { Encoding } from '../evaluation/encodings.js';
import type { Localized } from '../evaluation/language.js';
import type { TaskRules } from '../evaluation/rules.js';
import { kindOf } from '../kinds/index.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { Consent } from '../platform/consent.js';
import { Upkeep } from '../platform/database/upkeep.service.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../platform/jobs/job-queue.service.js';
import type { JobResult } from '../platform/jobs/job.entity.js';
import { found, Refusal, refuseErrors } from '../platform/refusal.js';
import { Corpora } from './corpora.service.js';
import { GaugedSource } from './gauged-source.js';
import { guardAgainstQuestions } from './questions-as-corpus.js';

export interface CorpusChange {
  confirm?: boolean;
  /** The corpus that the caller saw, or null for none. Without it, whatever is there gives way. */
  base?: string | null;
  encoding?: Encoding | undefined;
}

interface CorpusJob extends CorpusChange {
  fileId: string;
  userId: string;
  campaign: string;
  task: string;
}

const IMPORT_CORPUS: JobKind<CorpusJob> = { name: 'import-corpus', cancellable: true };

/** Asked before any work, since a release cannot be taken back. */
function confirmRelease({ timeline }: TaskScope, confirm: boolean): void {
  if (!timeline.corpusReleased) return;
  const consent = new Consent(confirm);
  consent.ask({
    en: 'The date of this task’s corpus release has passed: teams can download the new corpus at once.',
    fr: 'La date de diffusion du corpus de cette tâche est passée : les équipes pourront aussitôt télécharger le nouveau corpus.',
  });
  consent.settle();
}

function refuseIfReplaced(corpusId: string | null, base: CorpusChange['base']): void {
  if (base === undefined || corpusId === null || corpusId === base) return;
  throw new Refusal(409, 'corpus-changed', {
    en: 'The task was given another corpus since you opened this page. Nothing was changed: look at it, then try again.',
    fr: 'La tâche a reçu un autre corpus depuis que vous avez ouvert cette page. Rien n’a été modifié : regardez-le, puis réessayez.',
  });
}

/** A task goes from a hosted corpus to an external one, or back, only once the first has been removed. */
function refuseIfExternal({ externalCorpus }: Task): void {
  if (externalCorpus === null) return;
  throw new Refusal(409, 'corpus-changed', {
    en: 'This task’s corpus is external, so teams get no file of it here. Nothing was changed: upload the cited documents on the Corpus tab, or remove the external corpus first.',
    fr: 'Le corpus de cette tâche est externe : les équipes n’en reçoivent ici aucun fichier. Rien n’a été modifié : déposez les documents cités dans l’onglet Corpus, ou supprimez d’abord le corpus externe.',
  });
}

const ALREADY_HOSTED = new Refusal(409, 'corpus-changed', {
  en: 'This task has a corpus on the server. Nothing was changed: remove it before you declare an external one.',
  fr: 'Cette tâche a un corpus sur le serveur. Rien n’a été modifié : supprimez-le avant d’en déclarer un externe.',
});

/** Passages come with the first corpus, and go with it. */
function rulesWith(task: Task, citesDocuments: boolean): TaskRules {
  if (hasDocuments(task) && citesDocuments) return task.rules;
  return { ...task.rules, units: kindOf(task.kind).defaultRules(citesDocuments).units };
}

/** Gives a task its corpus, or takes it away. */
@Injectable()
export class TaskCorpus {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly upkeep: Upkeep,
    private readonly scopes: Scopes,
    private readonly tasks: Tasks,
    private readonly corpora: Corpora,
  ) {
    jobs.handle(IMPORT_CORPUS, { run: (job, report) => this.import(job, report) });
  }

  async startImport(
    scope: TaskScope,
    file: () => Promise<StoredFile>,
    { confirm = false, base, encoding }: CorpusChange,
  ): Promise<string> {
    refuseIfExternal(scope.task);
    confirmRelease(scope, confirm);
    const { user, campaign, task } = scope;
    const payload = { fileId: (await file()).id, userId: user.id, campaign: campaign.slug, task: task.slug, confirm };
    return this.jobs.startOnce(IMPORT_CORPUS, { ...payload, base, encoding }, user.id);
  }

  async reuse(scope: TaskScope, from: string, { confirm = false, base }: CorpusChange): Promise<void> {
    const corpusId = found((await this.organized(scope.user, scope.campaign.slug, from)).task.corpusId);
    confirmRelease(scope, confirm);
    await this.attach(scope, corpusId, base, {
      en: `Corpus taken from task "${from}"`,
      fr: `Corpus repris de la tâche « ${from} »`,
    });
  }

  remove(scope: TaskScope, base: CorpusChange['base']): Promise<void> {
    return this.attach(scope, null, base, { en: 'Corpus removed', fr: 'Corpus supprimé' });
  }

  /** Declares the corpus external, or gives it another name. `base` is the name that the caller saw. */
  @InBackground()
  async declareExternal(scope: TaskScope, name: string, base: CorpusChange['base']): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'rules');
      if (task.externalCorpus === name) return;
      if (task.corpusId !== null) throw ALREADY_HOSTED;
      refuseIfReplaced(task.externalCorpus, base);
      const settings = { externalCorpus: name, rules: rulesWith(task, true) };
      await this.tasks.update(manager, scope, settings, new Consent(true));
      await audit(manager, scope, 'change', {
        en: `External corpus declared: ${name}`,
        fr: `Corpus externe déclaré : ${name}`,
      });
    });
  }

  /** The file is left to expire, so that a job cut short can run again. */
  private async import(job: CorpusJob, report: ReportProgress): Promise<JobResult> {
    const file = await this.files.get(job.fileId);
    const user = await this.dataSource.manager.findOneByOrFail(User, { id: job.userId });
    const source = { ...this.files.source(file), hints: { encoding: job.encoding } };
    const { corpus, problems } = await this.corpora.stage(new GaugedSource(source, file.size), report);
    try {
      refuseErrors(problems, 'invalid-corpus', {
        en: 'The corpus has errors; nothing was changed.',
        fr: 'Le corpus contient des erreurs ; rien n’a été modifié.',
      });
      const scope = await this.organized(user, job.campaign, job.task);
      if (await this.corpora.haveSameDocuments(corpus.id, scope.task.corpusId)) {
        return { subject: job.task, changes: [], problems };
      }
      const consent = new Consent(job.confirm ?? false);
      await guardAgainstQuestions(this.dataSource.manager, corpus.id, scope.campaign.id, consent);
      const change = {
        en: `Corpus imported from ${file.name} (documents: ${corpus.documentCount})`,
        fr: `Corpus importé de ${file.name} (documents : ${corpus.documentCount})`,
      };
      report({ step: { en: 'Saving', fr: 'Enregistrement' }, done: 1, total: 1 });
      await this.attach(scope, corpus.id, job.base, change);
      return { subject: job.task, changes: [change], problems };
    } finally {
      await this.corpora.discardIfUnused(corpus.id);
      await this.upkeep.compact();
    }
  }

  @InBackground()
  private async attach(
    scope: TaskScope,
    corpusId: string | null,
    base: CorpusChange['base'],
    change: Localized,
  ): Promise<void> {
    const former = await this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'rules');
      if (corpusId !== null) refuseIfExternal(task);
      if (task.corpusId === corpusId && task.externalCorpus === null) return null;
      refuseIfReplaced(task.corpusId ?? task.externalCorpus, base);
      const settings = { corpusId, externalCorpus: null, rules: rulesWith(task, corpusId !== null) };
      await this.tasks.update(manager, scope, settings, new Consent(true));
      await audit(manager, scope, 'change', change);
      return task.corpusId;
    });
    if (former) await this.corpora.discardIfUnused(former);
  }

  private async organized(user: User, campaign: string, slug: string): Promise<TaskScope> {
    const { tasks } = found(await this.scopes.of(user, campaign));
    return found(tasks.find((scope) => scope.task.slug === slug && organizes(scope)));
  }
}
