import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../../campaigns/scope.js';
import { Task } from '../../../campaigns/task.entity.js';
import { Endpoints, type Grant, refusalOf } from '../../../endpoints/endpoints.service.js';
import { ModelError } from '../../../models/model-error.js';
import type { ChatRequest } from '../../../models/requests.js';
import { describeEstimate, describeUsage } from '../../../models/wording.js';
import type { ReportProgress } from '../../../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../../../platform/jobs/job-queue.service.js';
import type { JobResult } from '../../../platform/jobs/job.entity.js';
import { found, notFound, Refusal } from '../../../platform/refusal.js';
import { questionsOf } from '../../../questions/questions.store.js';
import {
  describeDrafted,
  draftNuggets,
  draftRequest,
  type Material,
  NOTHING_TO_DRAFT,
  SENT_TO_DRAFT,
} from '../draft-nuggets.js';
import { sentencesOf } from '../sentences.js';
import type { Drafting, GivenDrafts } from './nugget-drafts.dto.js';
import { draftCounts, replaceDrafts } from './nugget-drafts.store.js';
import { countedQuestion, nuggetCounts, pooledAnswers } from './nugget-sheets.js';

interface Order {
  grant: Grant;
  question?: string;
}

const DRAFT_NUGGETS: JobKind<Order> = { name: 'draft-nuggets' };
const DRAFTING = { en: 'Drafting nuggets', fr: 'Proposition de pépites' };

/** Has one of the operator's models draft nuggets. */
@Injectable()
export class NuggetDrafter {
  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: JobQueue,
    private readonly endpoints: Endpoints,
  ) {
    jobs.handle(DRAFT_NUGGETS, { run: (order, report) => this.run(order, report) });
  }

  async start(scope: TaskScope, drafting: Drafting): Promise<string> {
    const { task, user } = scope;
    const { question } = drafting;
    if (question !== undefined) await countedQuestion(this.dataSource.manager, task, question);
    const estimate = await this.endpoints.estimate(task.id, drafting, this.requests(task, question));
    if (estimate.calls + estimate.cached === 0) throw new Refusal(409, 'nothing-to-draft', NOTHING_TO_DRAFT);
    const job = await this.dataSource.transaction(async (manager) => {
      const grant = await this.endpoints.authorize(manager, scope, drafting, SENT_TO_DRAFT, [
        describeEstimate(estimate),
      ]);
      return this.jobs.enqueue(manager, DRAFT_NUGGETS, { grant, question }, user.id);
    });
    this.jobs.wake(DRAFT_NUGGETS);
    return job;
  }

  /** Drafts that a command got from its own endpoint. */
  async put(task: Task, question: string, given: GivenDrafts): Promise<void> {
    if (!(await this.keep(task, question, given))) throw notFound();
  }

  private keep(task: Task, question: string, given: GivenDrafts): Promise<boolean> {
    return this.dataSource.transaction((manager) => replaceDrafts(manager, task, question, given));
  }

  private async run({ grant, question }: Order, report: ReportProgress): Promise<JobResult> {
    const task = found(await this.dataSource.manager.findOneBy(Task, { id: grant.taskId }));
    const client = this.endpoints.client(grant);
    const materials = this.materials(task, question, (done, total) => report({ step: DRAFTING, done, total }));
    try {
      const drafted = await draftNuggets(client, materials, (id, drafts) =>
        this.keep(task, id, { model: grant.model, drafts }),
      );
      if (drafted.drafts === 0 && drafted.skipped.last) throw drafted.skipped.last;
      return { subject: null, changes: [...describeDrafted(drafted), describeUsage(client.usage)], problems: [] };
    } catch (error) {
      throw error instanceof ModelError ? refusalOf(error) : error;
    }
  }

  private async lacking(task: Task): Promise<string[]> {
    const { manager } = this.dataSource;
    const drafted = new Set((await draftCounts(manager, task)).map(({ question }) => question));
    return (await nuggetCounts(manager, task)).flatMap(({ id, nuggets }) => (nuggets > 0 || drafted.has(id) ? [] : id));
  }

  /** One question at a time, as it is by then. */
  private async *materials(
    task: Task,
    only: string | undefined,
    onProgress?: (done: number, total: number) => void,
  ): AsyncGenerator<Material> {
    const { manager } = this.dataSource;
    const ids = only === undefined ? await this.lacking(task) : [only];
    for (const [done, id] of ids.entries()) {
      onProgress?.(done, ids.length);
      const [question] = await questionsOf(manager, task, [id]);
      if (!question || question.withdrawn !== null) continue;
      const answers = (await pooledAnswers(manager, task, question)).map(sentencesOf);
      if (answers.length > 0) yield { question, nuggets: question.nuggets ?? [], answers };
    }
  }

  private async *requests(task: Task, only: string | undefined): AsyncGenerator<ChatRequest> {
    for await (const material of this.materials(task, only)) yield draftRequest(material);
  }
}
