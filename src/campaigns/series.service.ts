import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { databaseNow } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { withSharedRules } from './shared-rules.js';
import { Task } from './task.entity.js';
import { lockTask, type TaskChange, Tasks, type TaskSettings } from './tasks.service.js';
import { timelineOf } from './timeline.js';
import { aboutTask } from './wording.js';

type Shared = Pick<TaskSettings, 'kind' | 'corpusId' | 'externalCorpus' | 'licence' | 'rules'>;

/** What a task would be with the kind, the corpus and the shared rules of another. */
function sharing({ kind, corpusId, externalCorpus, licence, rules }: Task, task: Task): Shared {
  return { kind, corpusId, externalCorpus, licence, rules: withSharedRules(task.rules, rules) };
}

const agree = (one: Task, other: Task): boolean => isDeepStrictEqual(sharing(one, other), sharing(other, other));

/** Keeps the tasks of a series, such as a development phase and its test, on one corpus and one set of rules. */
@Injectable()
export class Series {
  constructor(private readonly tasks: Tasks) {
    tasks.changed.listen((manager, change) => this.spread(manager, change));
  }

  private async spread(manager: EntityManager, { campaign, before, task, consent }: TaskChange): Promise<void> {
    const { series } = task.rules;
    if (!series || agree(before, task)) return;
    const all = await manager.find(Task, { where: { campaignId: campaign.id }, order: { position: 'ASC' } });
    for (const { id } of all.filter((one) => one.id !== task.id && one.rules.series === series)) {
      const other = await lockTask(manager, id, 'write');
      if (agree(task, other)) continue;
      if (other.corpusId !== task.corpusId) refuseEarlyRelease(task, other, await databaseNow(manager));
      await this.tasks.update(manager, { campaign, task: other }, sharing(task, other), consent);
      consent.tell(
        aboutTask(other, {
          en: `it shares its corpus and rules with "${task.slug}", and has changed too.`,
          fr: `elle partage son corpus et ses règles avec « ${task.slug} », et a changé elle aussi.`,
        }),
      );
    }
  }
}

/** Whoever gives a corpus to a hidden task has not been told that teams would get it at once. */
function refuseEarlyRelease(task: Task, other: Task, now: Date): void {
  if (timelineOf(task, now).corpusReleased || !timelineOf(other, now).corpusReleased) return;
  throw new Refusal(409, 'corpus-is-shared', {
    en: `Task "${task.slug}" shares its corpus with "${other.slug}", whose teams would get it at once. Change it there, or stop sharing under Rules.`,
    fr: `La tâche « ${task.slug} » partage son corpus avec « ${other.slug} », dont les équipes le recevraient aussitôt. Changez-le dans celle-ci, ou cessez le partage sous Règles.`,
  });
}
