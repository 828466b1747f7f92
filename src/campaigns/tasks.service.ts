import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Consent } from '../platform/consent.js';
import { rows } from '../platform/database/sql.js';
import { Hook } from '../platform/hook.js';
import { requireFittingBoard } from './board-rules.js';
import type { Campaign } from './campaign.entity.js';
import { requireFittingSample } from './sample-rules.js';
import { Task, type TaskRef } from './task.entity.js';

export type TaskSettings = Omit<
  Task,
  | 'id'
  | 'campaignId'
  | 'openedAt'
  | 'closedAt'
  | 'extensions'
  | 'suspension'
  | 'judgingDepth'
  | 'sampleSeed'
  | 'judgingEnded'
  | 'takesLaterRuns'
  | 'judgesLaterRuns'
>;

export interface TaskChange extends TaskRef {
  before: Task;
  consent: Consent;
}

export interface Reopening {
  task: Task;
  what: 'uploads' | 'judging';
  consent: Consent;
}

/** Only writes the row. A change of settings goes through `Tasks.update`, which other modules listen to. */
export async function updateTask(manager: EntityManager, id: string, fields: Partial<Task>): Promise<void> {
  await manager.update(Task, { id }, fields);
}

export async function deleteTask(manager: EntityManager, id: string): Promise<void> {
  await manager.delete(Task, { id });
}

@Injectable()
export class Tasks {
  /** After the row is written. A listener refuses a change by throwing. */
  readonly changed = new Hook<TaskChange>();
  /** After a change that is not one of its settings, such as an extension. */
  readonly adjusted = new Hook<Pick<TaskChange, 'before' | 'task'>>();
  /** When an organizer reopens a task otherwise than by its settings. A listener may ask for consent. */
  readonly reopening = new Hook<Reopening>();

  async create(manager: EntityManager, campaign: Campaign, settings: TaskSettings, sampleSeed?: string): Promise<Task> {
    requireFittingBoard(settings);
    const task = manager.create(Task, {
      ...settings,
      campaignId: campaign.id,
      openedAt: null,
      closedAt: null,
      judgingDepth: null,
      sampleSeed: sampleSeed ?? randomUUID(),
      judgingEnded: false,
      takesLaterRuns: false,
      judgesLaterRuns: false,
      extensions: [],
      suspension: null,
    });
    requireFittingSample(task);
    await manager.insert(Task, task);
    return task;
  }

  async update(
    manager: EntityManager,
    { campaign, task }: TaskRef,
    settings: Partial<TaskSettings>,
    consent: Consent,
  ): Promise<Task> {
    const before = await lockTask(manager, task.id, 'write');
    await updateTask(manager, task.id, settings);
    const after = manager.create(Task, { ...before, ...settings });
    requireFittingBoard(after);
    requireFittingSample(after);
    await this.changed.fire(manager, { campaign, task: after, before, consent });
    return after;
  }
}

/**
 * Uploads hold a task for reading, and edits for writing: a run is never let in under rules that are changing.
 * An edit of its `rules` can reach the other tasks of its series, so it takes them all first, in their order.
 */
export async function lockTask(manager: EntityManager, id: string, purpose: 'read' | 'write' | 'rules'): Promise<Task> {
  if (purpose === 'rules') {
    await rows(
      manager,
      `SELECT FROM tasks WHERE (campaign_id, rules ->> 'series') = (SELECT campaign_id, rules ->> 'series' FROM tasks WHERE id = $1)
       ORDER BY position, slug FOR NO KEY UPDATE`,
      [id],
    );
  }
  const mode = purpose === 'read' ? 'pessimistic_read' : 'for_no_key_update';
  return manager.findOneOrFail(Task, { where: { id }, lock: { mode } });
}
