import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { type Reopening, type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import { reopensUploads } from '../campaigns/timeline.js';
import type { Localized } from '../evaluation/language.js';
import { databaseNow } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { loadAppeals } from './appeals/appeals.store.js';
import { latestTerms } from './publications.store.js';

const CONSEQUENCES: Record<Reopening['what'], (task: string) => Localized> = {
  uploads: (task) => ({
    en: `Task "${task}" has final results. Its teams have seen their verdicts, and could now upload official runs that profit from them.`,
    fr: `La tâche « ${task} » a des résultats définitifs. Ses équipes ont vu leurs verdicts, et pourraient déposer des runs officiels qui en profitent.`,
  }),
  judging: (task) => ({
    en: `Task "${task}" has final results. This reopens its judging: the live scores may then differ from the published ones, until you publish again.`,
    fr: `La tâche « ${task} » a des résultats définitifs. Cela rouvre son jugement : les scores en direct pourront s’écarter des scores publiés, jusqu’à une nouvelle publication.`,
  }),
};

/** Once the key gives every verdict, nobody could answer them. */
async function refuseOpenAppeals(manager: EntityManager, task: Task): Promise<void> {
  if (task.rules.judging.key === 'only') return;
  if ((await loadAppeals(manager, task)).every(({ decidedAt }) => decidedAt !== null)) return;
  throw new Refusal(409, 'appeals-open', {
    en: `Task "${task.slug}" has appeals that await a reply. Have them decided before the key gives every verdict.`,
    fr: `La tâche « ${task.slug} » a des recours en attente de réponse. Faites-les trancher avant de confier tous les verdicts au corrigé.`,
  });
}

/** Asks before a task whose results are final takes uploads again, or goes back to its judges. */
@Injectable()
export class Reopenings {
  constructor(tasks: Tasks) {
    tasks.reopening.listen((manager, reopening) => this.askIfFinal(manager, reopening));
    tasks.changed.listen((manager, change) => this.examine(manager, change));
  }

  private async examine(manager: EntityManager, { before, task, consent }: TaskChange): Promise<void> {
    if (reopensUploads(before, task, await databaseNow(manager))) {
      await this.askIfFinal(manager, { task, what: 'uploads', consent });
    }
    const former = before.rules.judging;
    const { judges, specialists, key, second } = task.rules.judging;
    if (key === 'only') return refuseOpenAppeals(manager, before);
    const leavesKey = former.key !== undefined && key !== former.key;
    const leavesModel = former.second !== undefined && second !== former.second;
    if (judges > former.judges || specialists > former.specialists || leavesKey || leavesModel) {
      await this.askIfFinal(manager, { task, what: 'judging', consent });
    }
  }

  private async askIfFinal(manager: EntityManager, { task, what, consent }: Reopening): Promise<void> {
    const published = await latestTerms(manager, task.id);
    if (published?.stage === 'final') consent.ask(CONSEQUENCES[what](task.slug));
  }
}
