import type { DataSource, EntityManager } from 'typeorm';
import { User } from '../accounts/user.entity.js';
import { Campaign } from '../campaigns/campaign.entity.js';
import { Task, type TaskRef } from '../campaigns/task.entity.js';
import type { Endpoints } from '../endpoints/endpoints.service.js';
import { capsLeft } from '../endpoints/turns.js';
import type { Usage } from '../models/budget.js';
import type { ModelClient } from '../models/client.js';
import { ModelError, stopped } from '../models/model-error.js';
import { repeat } from '../platform/periodic.js';
import { found } from '../platform/refusal.js';
import type { Results } from '../systems/runner.js';
import type { BaselineRuns } from './baseline-runs.service.js';
import * as store from './system-runs.store.js';
import { digestOfInputs, type TaskSources } from './task-sources.service.js';
import * as words from './wording.js';

/** A kill forgets what was spent for so long, beside the calls in flight. */
const HEED_MILLISECONDS = 250;

interface Services {
  dataSource: DataSource;
  endpoints: Endpoints;
  sources: TaskSources;
  baselines: BaselineRuns;
}

/** One worker's go at a system's run. Earlier ones left their replies in the cache, and count against the caps. */
export class SystemTurn {
  private readonly stopping = new AbortController();
  private readonly manager: EntityManager;
  private readonly client: ModelClient;
  private progress: Pick<store.Progress, 'done' | 'total'>;

  constructor(
    private readonly services: Services,
    private readonly systemRun: store.SystemRun,
    private readonly userId: string,
  ) {
    const { taskId, host, choice, usage, done, total } = systemRun;
    this.manager = services.dataSource.manager;
    this.progress = { done, total };
    this.client = services.endpoints.client(
      { taskId, host, endpoint: choice.endpoint, model: choice.model },
      { ...capsLeft(systemRun, usage), signal: this.stopping.signal },
    );
  }

  interrupt(): void {
    this.stopping.abort();
  }

  async run(): Promise<void> {
    try {
      const results = await this.answer();
      const { count, last } = results.failed;
      if (!last || this.systemRun.allowsGaps) return await this.save(results);
      await store.end(this.manager, this.systemRun, {
        state: 'incomplete',
        outcome: words.incomplete(count, last.text),
      });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.code === 'stopped') return;
      const state = error.code === 'cap' ? 'capped' : 'failed';
      const cause = error.code === 'cap' ? words.CAPPED : error.text;
      await store.end(this.manager, this.systemRun, { state, outcome: words.unfinished(cause) });
    }
  }

  private get usage(): Usage {
    const before = this.systemRun.usage;
    const { calls, cached, inputTokens, outputTokens, guessed } = this.client.usage;
    return {
      calls: before.calls + calls,
      // The replies of earlier turns come back from the cache, and are already among the calls.
      cached: Math.max(before.cached, cached - before.calls),
      inputTokens: before.inputTokens + inputTokens,
      outputTokens: before.outputTokens + outputTokens,
      guessed: before.guessed || guessed,
    };
  }

  private async answer(): Promise<Results> {
    const { client, systemRun } = this;
    const { embeddingModel } = systemRun.choice;
    const stopHeeding = repeat('following a system', HEED_MILLISECONDS, () => this.saveProgress());
    try {
      const ref = await this.currentTask();
      const work = await this.services.sources.plan(ref, systemRun.choice);
      // After the plan has read the task, so that it cannot hold anything newer than what was confirmed.
      await this.verify(this.manager, ref);
      return await work.run({
        model: client,
        embeddings: embeddingModel === null ? undefined : client.withModel(embeddingModel),
        onProgress: (done, total) => (this.progress = { done, total }),
      });
    } finally {
      await stopHeeding();
      await this.saveProgress();
    }
  }

  /** The runs and the end of the work are saved together, so that a stop or a kill gives both or neither. */
  private async save({ runs, unanswered, failed }: Results): Promise<void> {
    const { choice } = this.systemRun;
    const ref = await this.currentTask();
    const { language } = ref.campaign;
    const made = runs.map(({ name, variantOf, difference, responses }) => ({
      name: runNameOf(choice, name),
      description: words.description(choice, this.usage, failed.count)[language],
      variantOf: variantOf && runNameOf(choice, variantOf),
      variantDifference: difference?.[language] ?? '',
      responses,
    }));
    const outcome = words.ready(runs.length, unanswered, failed.count);
    await this.services.baselines.save(made, {
      ...ref,
      user: await this.manager.findOneByOrFail(User, { id: this.userId }),
      did: words.ran(choice),
      verify: (manager, task) => this.verify(manager, { ...ref, task }),
      onSaved: async (manager, saved) => {
        if (!(await store.end(manager, this.systemRun, { state: 'done', outcome, runs: saved }))) throw stopped();
      },
    });
  }

  private async currentTask(): Promise<TaskRef> {
    const task = found(await this.manager.findOneBy(Task, { id: this.systemRun.taskId }));
    return { task, campaign: await this.manager.findOneByOrFail(Campaign, { id: task.campaignId }) };
  }

  private async verify(manager: EntityManager, ref: TaskRef): Promise<void> {
    if ((await digestOfInputs(manager, ref)) !== this.systemRun.inputs) throw words.TASK_CHANGED;
  }

  /** Also learns whether the run was stopped, replaced or deleted. */
  private async saveProgress(): Promise<void> {
    if (!(await store.saveProgress(this.manager, this.systemRun, { ...this.progress, usage: this.usage })))
      this.interrupt();
  }
}

/** The runner names its runs after the system, with a suffix for a variant. */
export const runNameOf = ({ system, name }: store.Choice, given: string): string => name + given.slice(system.length);
