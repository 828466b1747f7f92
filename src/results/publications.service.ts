import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { lock } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { Publication } from './publication.entity.js';
import type { NewPublication } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import { lacksVerdicts, type TaskResults } from './task-results.js';

@Injectable()
export class Publications {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scorer: Scorer,
  ) {}

  latest(campaign: Campaign, manager: EntityManager = this.dataSource.manager): Promise<Publication | null> {
    return manager.findOne(Publication, { where: { campaignId: campaign.id }, order: { number: 'DESC' } });
  }

  /** Freezes the chosen tasks' figures. The other tasks keep those of the previous publication. */
  async publish(scope: CampaignScope, request: NewPublication): Promise<Publication> {
    const fresh: TaskResults[] = [];
    for (const task of chosenTasks(scope, request.tasks)) fresh.push(await this.scorer.score(task));
    const unfinished = fresh.find(lacksVerdicts);
    if (unfinished && !request.despiteMissingVerdicts) {
      throw new Refusal(409, 'verdicts-missing', {
        en: `Task "${unfinished.id}" still has responses without a verdict, so its scores are ranges. Confirm to publish them so.`,
        fr: `La tâche « ${unfinished.id} » a encore des réponses sans verdict : ses scores sont des fourchettes. Confirmez pour les publier ainsi.`,
      });
    }
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, `publications ${scope.campaign.id}`);
      const previous = await this.latest(scope.campaign, manager);
      const kept = previous?.tasks.filter((old) => !fresh.some(({ id }) => id === old.id)) ?? [];
      const publication = manager.create(Publication, {
        campaignId: scope.campaign.id,
        number: (previous?.number ?? 0) + 1,
        publishedBy: scope.user.id,
        publishedAt: scope.now,
      });
      publication.tasks = [...kept, ...fresh];
      await manager.insert(Publication, publication);
      return publication;
    });
  }
}

/** Scores of a task that still takes uploads would let teams tune on its questions. */
function chosenTasks(scope: CampaignScope, ids: string[] | undefined): TaskScope[] {
  const organized = scope.tasks.filter(organizes);
  const chosen = ids
    ? [...new Set(ids)].map((id) => found(organized.find(({ task }) => task.slug === id)))
    : organized.filter(({ timeline }) => timeline.phase === 'closed');
  if (chosen.length > 0 && chosen.every(({ timeline }) => timeline.phase === 'closed')) return chosen;
  throw new Refusal(409, 'task-not-closed', {
    en: 'Only a closed task can be published. Wait for its deadline, or close it by hand.',
    fr: 'Seule une tâche fermée peut être publiée. Attendez sa date limite, ou fermez-la à la main.',
  });
}
