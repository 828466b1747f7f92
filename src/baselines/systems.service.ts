import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import { Endpoints } from '../endpoints/endpoints.service.js';
import type { Localized } from '../evaluation/language.js';
import type { Work } from '../kinds/baselines.js';
import { hasJudges } from '../kinds/index.js';
import type { Estimate, ModelClient } from '../models/client.js';
import { describeCaps, describeEstimate } from '../models/wording.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { lock } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { found } from '../platform/refusal.js';
import { Run } from '../runs/run.entity.js';
import { SystemJobs } from './system-jobs.service.js';
import * as store from './system-runs.store.js';
import { runNameOf } from './system-turn.js';
import { LONGEST_NAME, type StartSystem, type SystemRunDto, type SystemsDto } from './systems.dto.js';
import { digestOfInputs, refusingAsHttp, TaskSources } from './task-sources.service.js';
import * as words from './wording.js';

const shown = ({ choice, startedAt, ...run }: store.SystemRun): SystemRunDto => ({
  ...run,
  ...choice,
  spending: words.spending(run),
  startedAt: iso(startedAt),
});

async function choiceOf(task: Task, request: StartSystem): Promise<store.Choice> {
  const { changedSettings } = await import('./catalogue.js');
  const { system, endpoint, model, embeddingModel = null } = request;
  const settings = changedSettings(task, system, request.settings ?? {});
  if ((settings['retrieval'] === 'dense') !== (embeddingModel !== null)) throw words.EMBEDDINGS_AND_DENSE;
  const name = request.name ?? `${system}-${model.replace(/^.*\//, '')}`.slice(0, LONGEST_NAME);
  return { system, settings, endpoint, model, embeddingModel, name };
}

/** The very same, if it is under way. Another one is a refusal. */
function sameUnderWay(latest: store.SystemRun | undefined, choice: store.Choice): store.SystemRun | undefined {
  if (latest?.state !== 'running') return undefined;
  if (isDeepStrictEqual(latest.choice, choice)) return latest;
  throw words.otherUnderWay(latest.choice);
}

async function effectsOf(manager: EntityManager, task: Task, choice: store.Choice, work: Work): Promise<Localized[]> {
  const effects = choice.embeddingModel === null ? [] : [words.willEmbed(choice.embeddingModel)];
  for (const name of work.names.map((one) => runNameOf(choice, one))) {
    const replaces = await manager.existsBy(Run, { taskId: task.id, name, standing: 'baseline', status: 'accepted' });
    effects.push(words.willMake(name, replaces));
  }
  return hasJudges(task) ? [...effects, words.WILL_BE_JUDGED] : effects;
}

/** The organizer's side of the systems that use a model. A task has one at work at a time. */
@Injectable()
export class Systems {
  constructor(
    private readonly dataSource: DataSource,
    private readonly endpoints: Endpoints,
    private readonly sources: TaskSources,
    private readonly jobs: SystemJobs,
  ) {}

  /** In the thread that runs the systems, so that only one loads them. */
  @InBackground()
  async of({ task }: TaskScope): Promise<SystemsDto> {
    const { systemsFor } = await import('./catalogue.js');
    const latest = await store.latestOf(this.dataSource.manager, task.id);
    return { systems: systemsFor(task), latest: latest ? shown(latest) : null };
  }

  @InBackground()
  estimate(scope: TaskScope, request: StartSystem): Promise<Estimate> {
    return refusingAsHttp(async () => {
      const choice = await choiceOf(scope.task, request);
      return this.estimateOf(scope.task, choice, await this.sources.plan(scope, choice));
    });
  }

  /** Without `confirm`, it refuses with what would be sent, and the estimate. */
  @InBackground()
  async start(scope: TaskScope, request: StartSystem): Promise<SystemRunDto> {
    const run = await refusingAsHttp(() => this.startOnce(scope, request));
    this.jobs.wake();
    return shown(run);
  }

  /** By its id, so that a stale page cannot stop one that a colleague has started since. */
  stop(scope: TaskScope, id: string): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const latest = await store.latestOf(manager, scope.task.id);
      if (latest?.id === id && (await store.end(manager, { id }, { state: 'stopped', outcome: words.STOPPED })))
        await audit(manager, scope, 'change', words.stopped(latest.choice));
    });
  }

  private async startOnce(scope: TaskScope, request: StartSystem): Promise<store.SystemRun> {
    const { manager } = this.dataSource;
    const { task, user } = scope;
    const choice = await choiceOf(task, request);
    const caps = this.endpoints.capsOn(request);
    const joined = sameUnderWay(await store.latestOf(manager, task.id), choice);
    if (joined) return joined;

    const inputs = await digestOfInputs(manager, scope);
    const work = await this.sources.plan(scope, choice);
    const estimates = request.confirm ? [] : [describeEstimate(await this.estimateOf(task, choice, work))];
    const notes = [...estimates, ...describeCaps(caps), ...(await effectsOf(manager, task, choice, work))];
    return this.dataSource.transaction(async (within) => {
      await lockTask(within, task.id, 'read');
      await lock(within, `system ${task.id}`);
      const latest = await store.latestOf(within, task.id);
      const same = sameUnderWay(latest, choice);
      if (same) return same;
      // An endpoint may refuse some question for ever. The second try says what will then happen.
      const allowsGaps = latest?.state === 'incomplete' && isDeepStrictEqual(latest.choice, choice);
      if (allowsGaps) notes.push(words.WILL_ALLOW_GAPS);
      const { host } = await this.endpoints.authorize(within, scope, request, work.sent, notes);
      if (choice.embeddingModel !== null)
        await this.endpoints.authorize(within, scope, { ...request, model: choice.embeddingModel }, work.sent);
      const id = randomUUID();
      await store.replaceLatest(within, { ...caps, id, taskId: task.id, choice, host, inputs, allowsGaps });
      await audit(within, scope, 'change', words.started(choice));
      await this.jobs.enqueue(within, { taskId: task.id, id, userId: user.id });
      return found(await store.latestOf(within, task.id));
    });
  }

  private estimateOf(task: Task, { endpoint, model, embeddingModel }: store.Choice, work: Work): Promise<Estimate> {
    const clientOf = (name: string): ModelClient => this.endpoints.estimator(task.id, { endpoint, model: name });
    return work.estimate(clientOf(model), embeddingModel === null ? undefined : clientOf(embeddingModel));
  }
}
