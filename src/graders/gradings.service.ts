import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf, type Task, type TaskRef } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { Endpoints } from '../endpoints/endpoints.service.js';
import type { Localized } from '../evaluation/language.js';
import { DEFAULT_REPLY_TOKENS } from '../grading/limits.js';
import { type Briefing, briefingOf, sentBy } from '../grading/prompt.js';
import { itemTypeOf, NOT_JUDGED } from '../judging/item-types.js';
import { Practice } from '../judging/practice/practice.service.js';
import { hasJudges } from '../kinds/index.js';
import { describeCaps, describeEstimate } from '../models/wording.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { lock } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { questionsOf } from '../questions/questions.store.js';
import { dropOtherBoardLabels } from './board-labels.store.js';
import { requestsOf, scaledUp, workloadOf } from './estimate.js';
import { GradingJobs } from './grading-jobs.service.js';
import type { GradingDto, GradingsDto, StartGrading } from './gradings.dto.js';
import * as store from './gradings.store.js';
import * as words from './wording.js';

const shown = ({ briefing, startedAt, ...grading }: store.Grading): GradingDto => ({
  ...grading,
  prompt: briefing.version,
  startedAt: iso(startedAt),
});

function checkPurpose(task: Task, { purpose, model, maxCalls, maxTokens }: StartGrading): void {
  if (purpose === 'pool' && !hasJudges(task)) throw NOT_JUDGED;
  if (purpose === 'pool') return;
  if (task.rules.leaderboard?.grader !== model) throw words.notTheBoardsGrader(model);
  if (maxCalls === undefined && maxTokens === undefined) throw words.CAP_NEEDED;
}

/** Whether the very same is under way. Another one is a refusal. */
async function isUnderWay(manager: EntityManager, task: Task, request: StartGrading): Promise<boolean> {
  const current = await store.gradingOf(manager, task.id, request.purpose);
  const isWaiting = request.purpose === 'board' && current?.state === 'done';
  if (!current || (current.state !== 'running' && !isWaiting)) return false;
  if (current.endpoint === request.endpoint && current.model === request.model) return true;
  throw words.otherUnderWay(current.model);
}

/** The organizer's side of the server's grading. */
@Injectable()
export class Gradings {
  constructor(
    private readonly dataSource: DataSource,
    private readonly endpoints: Endpoints,
    private readonly practice: Practice,
    private readonly jobs: GradingJobs,
  ) {}

  async of({ task }: TaskRef): Promise<GradingsDto> {
    const pool = await store.gradingOf(this.dataSource.manager, task.id, 'pool');
    const board = await store.gradingOf(this.dataSource.manager, task.id, 'board');
    const isBoards = board !== undefined && board.model === task.rules.leaderboard?.grader;
    return { pool: pool ? shown(pool) : null, board: isBoards ? shown(board) : null };
  }

  async briefingOf(ref: TaskRef): Promise<Briefing> {
    const task = { type: itemTypeOf(ref.task), setup: setupOf(ref) };
    const examples = (await this.practice.examples(ref)).filter(({ active }) => active);
    return briefingOf(task, ref.task.guidelines, examples);
  }

  /** Without `confirm`, it refuses with what would be sent, and the estimate. */
  @InBackground()
  async start(scope: TaskScope, request: StartGrading): Promise<void> {
    const { manager } = this.dataSource;
    const { purpose, model, replyTokens = DEFAULT_REPLY_TOKENS } = request;
    checkPurpose(scope.task, request);
    if (await isUnderWay(manager, scope.task, request)) return;

    const briefing = await this.briefingOf(scope);
    const version = { model, prompt: briefing.version };
    const load = await workloadOf(manager, scope, purpose, version);
    const requests = requestsOf(manager, scope, load, { briefing, replyTokens });
    const estimate = scaledUp(await this.endpoints.estimate(scope.task.id, request, requests), load);
    if (purpose === 'pool' && load.items === 0) throw words.NOTHING_TO_GRADE;

    const caps = this.endpoints.capsOn(request);
    const notes: Localized[] = [
      ...(purpose === 'board' ? [words.EACH_UPLOAD] : []),
      describeEstimate(estimate),
      ...describeCaps(caps),
      ...(load.name === model ? [] : [words.otherPrompt(load.name)]),
    ];
    const sent = sentBy(briefing, setupOf(scope), await questionsOf(manager, scope.task));
    await this.dataSource.transaction(async (within) => {
      const task = await lockTask(within, scope.task.id, 'read');
      await lock(within, `grading ${task.id}`);
      checkPurpose(task, request);
      if (await isUnderWay(within, task, request)) return;
      const grant = await this.endpoints.authorize(within, scope, request, sent, notes);
      const id = randomUUID();
      await store.replaceGrading(within, { ...grant, ...caps, id, purpose, briefing, replyTokens, items: load.items });
      if (purpose === 'board') await dropOtherBoardLabels(within, task.id, version);
      await audit(within, scope, 'change', words.started(purpose, version, caps));
      await this.jobs.enqueue(within, task.id, id);
    });
    this.jobs.wake();
  }

  /** The labels that it has made stay. */
  stop(scope: TaskScope, purpose: store.Purpose): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      if (await store.stopGrading(manager, scope.task.id, purpose))
        await audit(manager, scope, 'change', words.STOPPED[purpose]);
    });
  }
}
