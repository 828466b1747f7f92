import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { User } from '../../accounts/user.entity.js';
import { organizes, type TaskScope } from '../../campaigns/scope.js';
import { Scopes } from '../../campaigns/scopes.service.js';
import { lockTask } from '../../campaigns/tasks.service.js';
import { CorpusSearch } from '../../corpora/search/corpus-search.service.js';
import type { Localized } from '../../evaluation/language.js';
import { compareRanked } from '../../evaluation/retrieval/document-ranking.js';
import { RETRIEVAL_PROBLEMS } from '../../formats/messages/retrieval.js';
import { PROVIDED_DEPTH, type ProvidedRanking } from '../../formats/provided-documents.js';
import type { ReadingHints } from '../../formats/reading.js';
import type { Source } from '../../formats/source.js';
import { audit } from '../../platform/audit.js';
import { FileStore } from '../../platform/files/file-store.service.js';
import type { ReportProgress } from '../../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../../platform/jobs/job-queue.service.js';
import type { JobResult } from '../../platform/jobs/job.entity.js';
import { found, Refusal, refuseErrors } from '../../platform/refusal.js';
import { countedQuestions, questionsOf } from '../questions.store.js';
import { type NewRanking, readRankingFile, removeProvided, replaceProvided } from './provided.store.js';

interface RankingJob {
  userId: string;
  campaign: string;
  task: string;
  /** Another engine's ranking; null for the built-in search. */
  fileId: string | null;
  hints?: ReadingHints | undefined;
}

const PROVIDE_DOCUMENTS: JobKind<RankingJob> = { name: 'provide-documents' };
const RANKING = { en: 'Ranking documents', fr: 'Classement des documents' };

function corpusOf({ task }: TaskScope): string {
  if (task.corpusId !== null) return task.corpusId;
  const { code, message } = RETRIEVAL_PROBLEMS['ranking-without-corpus']();
  throw new Refusal(409, code, message);
}

/** Makes, replaces or removes a task's provided documents, all or nothing. */
@Injectable()
export class RankingJobs {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly scopes: Scopes,
    private readonly search: CorpusSearch,
  ) {
    jobs.handle(PROVIDE_DOCUMENTS, { run: (job, report) => this.run(job, report) });
  }

  /** Without a file, the built-in search ranks the documents. */
  async start(scope: TaskScope, file: Source | null): Promise<string> {
    const { user, campaign, task } = scope;
    corpusOf(scope);
    const fileId = file && (await this.files.stage(file)).id;
    const payload = { userId: user.id, campaign: campaign.slug, task: task.slug, fileId, hints: file?.hints };
    const job = await this.dataSource.transaction((manager) =>
      this.jobs.enqueue(manager, PROVIDE_DOCUMENTS, payload, user.id),
    );
    this.jobs.wake(PROVIDE_DOCUMENTS);
    return job;
  }

  remove(scope: TaskScope): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      if (!(await removeProvided(manager, await lockTask(manager, scope.task.id, 'write')))) return;
      await audit(manager, scope, 'change', { en: 'Provided documents removed', fr: 'Documents fournis supprimés' });
    });
  }

  private async run(job: RankingJob, report: ReportProgress): Promise<JobResult> {
    const user = await this.dataSource.manager.findOneByOrFail(User, { id: job.userId });
    const { tasks } = found(await this.scopes.of(user, job.campaign));
    const scope = found(tasks.find((one) => one.task.slug === job.task && organizes(one)));
    return job.fileId === null ? this.rank(scope, report) : this.import(scope, job.fileId, job.hints, report);
  }

  private async rank(scope: TaskScope, report: ReportProgress): Promise<JobResult> {
    const corpusId = corpusOf(scope);
    const questions = await countedQuestions(this.dataSource.manager, scope.task);
    if (questions.length === 0) {
      throw new Refusal(409, 'no-questions', {
        en: 'The task has no question to rank documents for.',
        fr: 'La tâche n’a aucune question pour laquelle classer des documents.',
      });
    }
    const ranking: ProvidedRanking = new Map();
    for (const { id, text } of questions) {
      report({ step: RANKING, done: ranking.size, total: questions.length });
      const hits = await this.search.rank(corpusId, scope.campaign.language, text, PROVIDED_DEPTH);
      // In the order that trec_eval will give to the scores as they are written.
      ranking.set(id, hits.map((hit) => ({ id: hit.id, score: Number(hit.score.toPrecision(6)) })).sort(compareRanked));
    }
    const change = {
      en: `Provided documents ranked (questions: ${ranking.size})`,
      fr: `Documents fournis classés (questions : ${ranking.size})`,
    };
    await this.save(scope, { ranking, questions, corpusId, fileName: null }, change);
    return { subject: scope.task.slug, changes: [change], problems: [] };
  }

  private async import(
    scope: TaskScope,
    fileId: string,
    hints: RankingJob['hints'],
    report: ReportProgress,
  ): Promise<JobResult> {
    const { manager } = this.dataSource;
    const corpusId = corpusOf(scope);
    const file = await this.files.get(fileId);
    const questions = await questionsOf(manager, scope.task);
    report({ step: { en: 'Checking the ranking', fr: 'Vérification du classement' }, done: 0, total: 1 });
    const source = { ...this.files.source(file), hints };
    const { ranking, problems } = await readRankingFile(manager, source, questions, corpusId);
    refuseErrors(problems, 'invalid-ranking', {
      en: 'The ranking has errors; nothing was changed.',
      fr: 'Le classement contient des erreurs ; rien n’a été modifié.',
    });
    const change = {
      en: `Provided documents imported from ${file.name} (questions: ${ranking.size})`,
      fr: `Documents fournis importés de ${file.name} (questions : ${ranking.size})`,
    };
    await this.save(scope, { ranking, questions, corpusId, fileName: file.name }, change);
    return { subject: scope.task.slug, changes: [change], problems };
  }

  /** What changed while the job ran shows as stale, since the ranking keeps what it was made from. */
  private save(scope: TaskScope, made: NewRanking, change: Localized): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      await replaceProvided(manager, await lockTask(manager, scope.task.id, 'write'), made);
      await audit(manager, scope, 'change', change);
    });
  }
}
