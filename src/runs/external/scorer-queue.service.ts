import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Task } from '../../campaigns/task.entity.js';
import { lockTask } from '../../campaigns/tasks.service.js';
import { writeKey, writeRun } from '../../formats/native.js';
import { audit } from '../../platform/audit.js';
import { FileStore } from '../../platform/files/file-store.service.js';
import { JobQueue } from '../../platform/jobs/job-queue.service.js';
import { Refusal } from '../../platform/refusal.js';
import { countedQuestions } from '../../questions/questions.store.js';
import { CHECK_RUN } from '../run-checker.service.js';
import { responsesOfRun, Runs } from '../runs.service.js';
import { ExternalSettings } from './external-settings.service.js';
import { deleteScorerValues } from './external-values.store.js';
import type * as dto from './external.dto.js';
import { lockExternalValues } from './import-values.js';
import { KeyBasis } from './key-basis.js';
import * as store from './scorer-runs.store.js';
import { noteScorerSeen, saveScorer, scorerOf } from './task-scorers.store.js';

const OTHER_REFERENCE = new Refusal(409, 'other-reference', {
  en: 'This scorer’s reference data is not the one with which the task’s runs are scored. Give it the same, or start it with --rescore to score every run again with its own.',
  fr: 'Les données de référence de ce correcteur ne sont pas celles qui notent les runs de la tâche. Donnez-lui les mêmes, ou lancez-le avec --rescore pour noter de nouveau tous les runs avec les siennes.',
});

const SWITCHED_OFF = new Refusal(409, 'no-scorer', {
  en: 'The task’s settings no longer send its runs to a scorer.',
  fr: 'Les réglages de la tâche n’envoient plus ses runs à un correcteur.',
});

export const LEASE_LOST = new Refusal(409, 'lease-lost', {
  en: 'This scorer no longer holds the run: another took it, or the run or the key has changed.',
  fr: 'Ce correcteur ne détient plus le run : un autre l’a pris, ou bien le run ou le corrigé a changé.',
});

export async function requireLease(manager: EntityManager, task: Task, id: string): Promise<store.Lease> {
  const lease = await store.leaseOf(manager, task.id, id);
  if (!lease) throw LEASE_LOST;
  return lease;
}

/** Hands a task's accepted runs to the organizer's scorers, one lease at a time. */
@Injectable()
export class ScorerQueue {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly runs: Runs,
    private readonly settings: ExternalSettings,
  ) {}

  /** From then on, the task's runs wait for a scorer. */
  start(scope: TaskScope, { reference, rescore = false }: dto.ScorerStart): Promise<void> {
    return this.locked(scope, 'rules', async (manager, task) => {
      const isOther = (await scorerOf(manager, task.id))?.reference !== reference;
      if (isOther && !rescore && (await store.hasScoredRun(manager, task.id))) throw OTHER_REFERENCE;
      if (rescore) await this.repeatAll(manager, scope);
      else if (isOther) await store.putBack(manager, await this.leasedRunIds(manager, task));
      await saveScorer(manager, task.id, reference);
      await this.settings.expectScorer(manager, { ...scope, task });
      await audit(manager, scope, 'download', {
        en: 'Started a scorer, which downloads every run and may download the key',
        fr: 'A lancé un correcteur, qui télécharge tous les runs et peut télécharger le corrigé',
      });
    });
  }

  async repeat(scope: TaskScope, { runs }: dto.Repeat): Promise<dto.Repeated> {
    const repeated = await this.locked(scope, 'read', (manager) =>
      runs === 'all' ? this.repeatAll(manager, scope) : this.repeatFailed(manager, scope),
    );
    this.jobs.wake(CHECK_RUN);
    return repeated;
  }

  lease(scope: TaskScope, { reference, seconds }: dto.LeaseRequest): Promise<dto.LeaseOffer> {
    return this.locked(scope, 'read', async (manager, task) => {
      if (!task.rules.external?.scorer) throw SWITCHED_OFF;
      if ((await scorerOf(manager, task.id))?.reference !== reference) throw OTHER_REFERENCE;
      await noteScorerSeen(manager, task.id);
      // First, so that a run whose check ends meanwhile is either counted or leased.
      const beingChecked = await store.countRunsBeingChecked(manager, task.id);
      const key = new KeyBasis(await countedQuestions(manager, task)).ofTask;
      const lease = await store.leaseNextRun(manager, task.id, key, seconds);
      if (lease) {
        const { name, team, file } = await this.runs.get(manager, lease.runId);
        return { lease: { id: lease.id, run: name, team: team.name, fileName: file.name, key }, pending: 0 };
      }
      const states = await store.scorerStatesOf(manager, task.id, key);
      const unfinished = states.filter(({ state }) => state === 'running' || state === 'waiting');
      return { lease: null, pending: beingChecked + unfinished.length };
    });
  }

  async renew({ task }: TaskScope, id: string, { seconds }: dto.Renewal): Promise<void> {
    const { manager } = this.dataSource;
    await requireLease(manager, task, id);
    await store.renewLease(manager, id, seconds);
    await noteScorerSeen(manager, task.id);
  }

  release(scope: TaskScope, id: string): Promise<void> {
    return this.locked(scope, 'read', (manager, task) => store.endLease(manager, task.id, id));
  }

  async runFile({ task }: TaskScope, id: string, { form }: dto.LeasedFile): Promise<Readable> {
    const { manager } = this.dataSource;
    const run = await this.runs.get(manager, (await requireLease(manager, task, id)).runId);
    if (form === undefined) return this.files.read(run.file, 0, run.file.size);
    return Readable.from([writeRun(await responsesOfRun(manager, run))], { objectMode: false });
  }

  /** With their key. */
  async questionsFile({ task }: TaskScope, id: string): Promise<Readable> {
    const { manager } = this.dataSource;
    await requireLease(manager, task, id);
    return Readable.from([writeKey(await countedQuestions(manager, task))], { objectMode: false });
  }

  private locked<T>(
    scope: TaskScope,
    purpose: 'read' | 'rules',
    work: (manager: EntityManager, task: Task) => Promise<T>,
  ): Promise<T> {
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, purpose);
      await lockExternalValues(manager, task);
      return work(manager, task);
    });
  }

  private async leasedRunIds(manager: EntityManager, task: Task): Promise<string[]> {
    return (await store.takenRunsOf(manager, task.id)).flatMap(({ id, isLeased }) => (isLeased ? id : []));
  }

  /** Their values go at once: old and new ones must never be ranked together. */
  private async repeatAll(manager: EntityManager, scope: TaskScope): Promise<dto.Repeated> {
    const taken = await store.takenRunsOf(manager, scope.task.id);
    const ids = taken.map(({ id }) => id);
    await store.putBack(manager, ids);
    await deleteScorerValues(manager, ids);
    await audit(manager, scope, 'change', {
      en: 'Sent every run to the scorer again',
      fr: 'A renvoyé tous les runs au correcteur',
    });
    return { runs: taken.filter(({ isAccepted }) => isAccepted).length, overQuota: 0 };
  }

  /** A run that was turned down is checked again, and keeps the time at which it came. */
  private async repeatFailed(manager: EntityManager, scope: TaskScope): Promise<dto.Repeated> {
    const failed = await store.failedRunsOf(manager, scope.task.id);
    let runs = 0;
    for (const { id, isAccepted } of failed) {
      if (isAccepted) await store.putBack(manager, [id]);
      if (isAccepted || (await this.bringBack(manager, scope, id))) runs += 1;
    }
    if (runs > 0) {
      await audit(manager, scope, 'change', {
        en: `Sent the runs on which the scorer failed to it again: ${runs}`,
        fr: `A renvoyé au correcteur les runs sur lesquels il avait échoué : ${runs}`,
      });
    }
    return { runs, overQuota: failed.length - runs };
  }

  /** Has a version that no longer counts checked again. Returns false if its team has no place left for it. */
  async bringBack(manager: EntityManager, { user }: TaskScope, runId: string): Promise<boolean> {
    try {
      // A savepoint, so that the database's refusal does not end the caller's transaction.
      await manager.transaction((inner) => this.runs.checkAgain(inner, runId, ['refused', 'failed', 'replaced']));
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    await this.jobs.enqueue(manager, CHECK_RUN, { runId }, user.id);
    return true;
  }
}
