import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../../campaigns/campaign.entity.js';
import type { TaskScope } from '../../campaigns/scope.js';
import { Task } from '../../campaigns/task.entity.js';
import { timelineOf } from '../../campaigns/timeline.js';
import { storedAgreement } from '../../judging/counts/stored-agreement.js';
import { modelWithId } from '../../judging/models/manage-models.js';
import { modelsOf, type StoredModel } from '../../judging/models/model-labels.store.js';
import { InBackground } from '../../platform/background/in-background.js';
import { databaseNow } from '../../platform/database/sql.js';
import { type JobKind, JobQueue } from '../../platform/jobs/job-queue.service.js';
import { SharedJobs } from '../../platform/jobs/shared-jobs.service.js';
import { found } from '../../platform/refusal.js';
import { Scores } from '../../scores/scores.service.js';
import { type ScoreState, storedScoresOf } from '../../scores/task-scores.store.js';
import { analysisSince, storeAnalysis } from '../analysis/analyses.store.js';
import { LiveTask } from '../live-task.js';
import { itemsInCell } from './cell-items.js';
import { reportCardOf, type StoredCard } from './report-card.js';
import type { CellItems, CellQuery, ModelReport } from './report-cards.dto.js';
import { showCard, showJudges } from './shown-card.js';

const JOB: JobKind<{ taskId: string; modelId: string }> = { name: 'compute-model-card' };

/** Both numbers only rise, so their sum rises with either. */
const versionOf = (state: ScoreState, model: StoredModel): number => state.version + model.revision;

/** How each model's labels compare with people's. A card is made once for a version of both, and stored. */
@Injectable()
export class ReportCards {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
    private readonly sharedJobs: SharedJobs,
    jobs: JobQueue,
  ) {
    jobs.handle(JOB, { run: ({ taskId, modelId }) => this.compute(taskId, modelId) });
  }

  @InBackground()
  async report(scope: TaskScope): Promise<ModelReport> {
    const { task } = scope;
    const cards: [StoredModel, StoredCard][] = [];
    for (const model of await modelsOf(this.dataSource.manager, task)) {
      const card = await this.current(task, model);
      if (card) cards.push([model, card]);
    }
    if (cards.length === 0) return { judges: [], models: [] };
    return this.scores.snapshot([task.id], async (manager) => {
      const live = await LiveTask.load(manager, scope);
      const judges = showJudges(await storedAgreement(manager, task));
      return { judges, models: cards.map(([model, card]) => showCard(live, model, card)) };
    });
  }

  /** The card that the organizer has just read says where to look. The items themselves are read as they are now. */
  @InBackground()
  async cell(scope: TaskScope, modelId: string, query: CellQuery): Promise<CellItems> {
    const { manager } = this.dataSource;
    const model = await modelWithId(manager, scope, modelId);
    const latest = await analysisSince<StoredCard>(manager, scope.task.id, `model ${model.id}`, 0);
    const card = latest?.result ?? found(await this.current(scope.task, model));
    return itemsInCell(manager, scope, model.name, card, query);
  }

  /** Null if the model is removed meanwhile. */
  private async current(task: Task, model: StoredModel): Promise<StoredCard | null> {
    const { manager } = this.dataSource;
    await this.scores.update(task.id);
    const wanted = found(await storedScoresOf(manager, task.id));
    while ((await modelsOf(manager, task)).some(({ id }) => id === model.id)) {
      const state = found(await storedScoresOf(manager, task.id));
      // Scores that were made anew count their versions from the start.
      const version = versionOf(state.id === wanted.id ? wanted : state, model);
      const stored = await analysisSince<StoredCard>(manager, task.id, `model ${model.id}`, version);
      if (stored) return stored.result;
      await this.sharedJobs.run(JOB, { taskId: task.id, modelId: model.id });
    }
    return null;
  }

  private async compute(taskId: string, modelId: string): Promise<void> {
    await this.scores.read([taskId], async (manager) => {
      const task = found(await manager.findOneBy(Task, { id: taskId }));
      const model = (await modelsOf(manager, task)).find(({ id }) => id === modelId);
      if (!model) return;
      const campaign = await manager.findOneByOrFail(Campaign, { id: task.campaignId });
      const timeline = timelineOf(task, await databaseNow(manager));
      const live = await LiveTask.load(manager, { campaign, task, timeline });
      const card = await reportCardOf(live, { campaign, task }, model.name);
      await storeAnalysis(
        this.dataSource.manager,
        live.state.id,
        `model ${model.id}`,
        versionOf(live.state, model),
        card,
      );
    });
  }
}
