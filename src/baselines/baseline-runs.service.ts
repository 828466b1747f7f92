import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import { baselineTeam } from '../campaigns/people/teams.store.js';
import type { Task, TaskRef } from '../campaigns/task.entity.js';
import { lockTask } from '../campaigns/tasks.service.js';
import type { Localized } from '../evaluation/language.js';
import type { RunResponse } from '../evaluation/model.js';
import { plainName } from '../formats/file-names.js';
import { writeRun } from '../formats/native.js';
import { bufferSource } from '../formats/source.js';
import { audit } from '../platform/audit.js';
import { databaseNow } from '../platform/database/sql.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import { RunChecker } from '../runs/run-checker.service.js';
import type { Run } from '../runs/run.entity.js';
import { AS_BASELINE, type CheckedRun, Runs } from '../runs/runs.service.js';
import { failedItsCheck } from './wording.js';

export interface MadeRun extends Partial<Pick<Run, 'description' | 'variantOf' | 'variantDifference'>> {
  name: string;
  responses: RunResponse[];
}

interface Saving extends TaskRef {
  user: User;
  /** For the audit log. */
  did: Localized;
  /** Throws if the task, which is locked by then, is no longer the one that was answered. */
  verify(manager: EntityManager, task: Task): Promise<void>;
  /** Runs last in the same transaction. */
  onSaved?(manager: EntityManager, runs: Pick<Run, 'id' | 'name'>[]): Promise<void>;
}

type StagedRun = Omit<MadeRun, 'responses'> & { file: StoredFile; checked: CheckedRun };

/** Saves the runs that the server made itself, through the same check as a team's. */
@Injectable()
export class BaselineRuns {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly checker: RunChecker,
    private readonly runs: Runs,
  ) {}

  /** All of them or none. Each replaces the baseline of the same name. A plain error makes the job start again. */
  async save(made: readonly MadeRun[], saving: Saving): Promise<Pick<Run, 'id' | 'name'>[]> {
    const { campaign } = saving;
    const staged: StagedRun[] = [];
    try {
      for (const { responses, ...details } of made) {
        const source = bufferSource(`${plainName(details.name)}.jsonl`, writeRun(responses));
        const checked = await this.checker.check({ campaign, task: saving.task }, source);
        staged.push({ ...details, checked, file: await this.files.stage(source) });
      }
      return await this.dataSource.transaction(async (manager) => {
        const task = await lockTask(manager, saving.task.id, 'read');
        await saving.verify(manager, task);
        if (!isDeepStrictEqual(task.rules, saving.task.rules)) throw new Error('the rules changed meanwhile');
        const saved = [];
        for (const run of staged) saved.push(await this.accept(manager, { ...saving, task }, run));
        await saving.onSaved?.(manager, saved);
        return saved;
      });
    } finally {
      for (const { file } of staged) await this.files.discard(file);
    }
  }

  private async accept(manager: EntityManager, saving: Saving, staged: StagedRun): Promise<Pick<Run, 'id' | 'name'>> {
    const { campaign, task, user, did } = saving;
    const { checked, file, name, description, variantOf = null, variantDifference = '' } = staged;
    const error = checked.problems.find(({ severity }) => severity === 'error');
    if (error) throw failedItsCheck(error.message);
    const run = await this.runs.admit(
      manager,
      { campaign, task },
      {
        ...AS_BASELINE,
        team: await baselineTeam(manager, campaign),
        name,
        description,
        file,
        method: 'automatic',
        imported: false,
        submittedBy: user.id,
        receivedAt: await databaseNow(manager),
      },
    );
    await this.runs.accept(manager, { campaign, task }, run, checked);
    await this.runs.update(manager, run.id, { variantOf, variantDifference });
    await audit(manager, { campaign, task, user }, 'change', {
      en: `${did.en} (SHA-256 ${file.sha256})`,
      fr: `${did.fr} (SHA-256 ${file.sha256})`,
    });
    return { id: run.id, name };
  }
}
