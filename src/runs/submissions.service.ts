import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { People } from '../campaigns/people.service.js';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { Tasks } from '../campaigns/tasks.service.js';
import { timelineOf } from '../campaigns/timeline.js';
import { runNameOf } from '../formats/source.js';
import { databaseNow } from '../platform/database/sql.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { iso } from '../platform/http/schemas.js';
import type { Upload } from '../platform/http/upload.js';
import { JobQueue } from '../platform/jobs/job-queue.service.js';
import { forbidden, Refusal } from '../platform/refusal.js';
import { CHECK_RUN } from './run-checker.service.js';
import type { Run } from './run.entity.js';
import type { SubmissionFields } from './runs.dto.js';
import { type NewRun, Runs } from './runs.service.js';

function requireOpen(task: Task, time: Date): void {
  const { phase, questionsAt, deadline } = timelineOf(task, time);
  if (phase === 'open') return;
  if (phase === 'closed') {
    throw new Refusal(403, 'task-closed', {
      en: `Uploads closed at ${iso(deadline)}; this request arrived at ${iso(time)}.`,
      fr: `Les dépôts ont fermé à ${iso(deadline)} ; cette requête est arrivée à ${iso(time)}.`,
    });
  }
  throw new Refusal(403, 'task-not-open', {
    en: questionsAt ? `Uploads open at ${iso(questionsAt)}.` : 'Uploads are not open yet.',
    fr: questionsAt ? `Les dépôts ouvrent à ${iso(questionsAt)}.` : 'Les dépôts ne sont pas encore ouverts.',
  });
}

/** What a team does with its runs while the task is open. */
@Injectable()
export class Submissions {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly tasks: Tasks,
    private readonly people: People,
    private readonly runs: Runs,
  ) {}

  /** Stores and stamps the file; a job checks it. */
  async submit(scope: TaskScope, { source, fields, completedAt }: Upload<SubmissionFields>): Promise<Run> {
    // A busy database must not make a run late: the wait for its clock is taken off.
    const now = await databaseNow(this.dataSource.manager);
    const receivedAt = new Date(now.getTime() - Math.floor(performance.now() - completedAt));
    const team = await this.teamFor(scope, fields.team);
    const file = await this.files.stage(source);
    try {
      const run = await this.dataSource.transaction(async (manager) => {
        const task = await this.tasks.lock(manager, scope.task.id, 'read');
        requireOpen(task, receivedAt);
        const name = fields.name ?? runNameOf(source.name);
        const details: NewRun = { team, file, name, receivedAt, imported: false, submittedBy: scope.user.id };
        const admitted = await this.runs.admit(manager, task, details);
        await this.jobs.enqueue(manager, CHECK_RUN, { runId: admitted.id }, scope.user.id);
        return admitted;
      });
      this.jobs.wake(CHECK_RUN);
      return run;
    } finally {
      await this.files.discard(file);
    }
  }

  async withdraw(scope: TaskScope, run: Run): Promise<void> {
    await this.dataSource.transaction(async (manager) => {
      const task = await this.tasks.lock(manager, scope.task.id, 'read');
      requireOpen(task, scope.now);
      await this.runs.withdraw(manager, { campaign: scope.campaign, task }, run);
    });
  }

  private async teamFor(scope: TaskScope, name: string | undefined): Promise<NewRun['team']> {
    if (scope.team && (name === undefined || name === scope.team.name)) return scope.team;
    if (!organizes(scope)) throw forbidden();
    if (name !== undefined) return this.people.teamNamed(this.dataSource.manager, scope.campaign, name);
    throw new Refusal(400, 'team-needed', {
      en: 'You are in no team: name the team that this run is for.',
      fr: 'Vous n’êtes dans aucune équipe : indiquez l’équipe à laquelle appartient ce run.',
    });
  }
}
