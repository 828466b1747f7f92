import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { User } from '../accounts/user.entity.js';
import { Campaign } from '../campaigns/campaign.entity.js';
import { campaignIdTaken } from '../campaigns/campaigns.service.js';
import { organizes } from '../campaigns/scope.js';
import { Scopes } from '../campaigns/scopes.service.js';
import { Task } from '../campaigns/task.entity.js';
import { absentRuns, readPackageResults } from '../formats/package/results-file.js';
import { hasErrors, type Problem } from '../formats/problem.js';
import type { Folder } from '../formats/source.js';
import { zipFolder } from '../formats/zip.js';
import { readCampaign } from '../kinds/task-files.js';
import { Consent } from '../platform/consent.js';
import { lock } from '../platform/database/sql.js';
import { Upkeep } from '../platform/database/upkeep.service.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { type JobKind, JobQueue } from '../platform/jobs/job-queue.service.js';
import type { JobResult } from '../platform/jobs/job.entity.js';
import { Refusal } from '../platform/refusal.js';
import { type CampaignPlan, CampaignPlanner } from './campaign-plan.service.js';
import { CampaignWriter } from './campaign-writer.service.js';

interface ImportJob {
  fileId: string;
  userId: string;
  confirm: boolean;
}

interface ImportOptions {
  /** Go on, whatever the consequences for runs and for what was edited in the browser. */
  confirm?: boolean;
  /** Runs last in the import's transaction. */
  finish?: (manager: EntityManager, campaign: Campaign) => Promise<void>;
}

const IMPORT_CAMPAIGN: JobKind<ImportJob> = { name: 'import-campaign', cancellable: true };

function brokenFolder(problems: Problem[]): Refusal {
  const text = {
    en: 'The campaign folder has errors; nothing was changed.',
    fr: 'Le dossier de campagne contient des erreurs ; rien n’a été modifié.',
  };
  return new Refusal(422, 'invalid-campaign', text, problems);
}

/** Creates or updates a campaign from a folder, all or nothing. */
@Injectable()
export class CampaignImport {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly jobs: JobQueue,
    private readonly upkeep: Upkeep,
    private readonly scopes: Scopes,
    private readonly planner: CampaignPlanner,
    private readonly writer: CampaignWriter,
  ) {
    jobs.handle(IMPORT_CAMPAIGN, { run: (job, report) => this.applyArchive(job, report) });
  }

  start(user: User, archive: StoredFile, confirm: boolean): Promise<string> {
    return this.jobs.startOnce(IMPORT_CAMPAIGN, { fileId: archive.id, userId: user.id, confirm }, user.id);
  }

  async apply(
    user: User,
    folder: Folder,
    report: ReportProgress,
    { confirm = false, finish }: ImportOptions,
  ): Promise<JobResult> {
    const { campaign: file, problems } = await readCampaign(folder);
    if (!file) throw brokenFolder(problems);
    problems.push(...absentRuns((await readPackageResults(folder)).results));
    const existing = await this.organizedBy(user, file.id);
    const tasks = existing ? await this.dataSource.manager.findBy(Task, { campaignId: existing.id }) : [];

    const plan: CampaignPlan = { campaign: file, tasks: [], problems, corpora: new Map(), files: [] };
    try {
      await this.planner.fill(plan, folder, tasks, report);
      if (hasErrors(plan.problems)) throw brokenFolder(plan.problems);
      report({ step: { en: 'Saving', fr: 'Enregistrement' }, done: plan.tasks.length, total: plan.tasks.length });
      const changes = await this.dataSource.transaction(async (manager) => {
        await lock(manager, `import ${file.id}`);
        const written = await this.writer.write(manager, plan, existing, user, new Consent(confirm));
        await finish?.(manager, written.campaign);
        return written.changes;
      });
      return { subject: file.id, changes, problems: plan.problems };
    } finally {
      await this.planner.discard(plan);
      await this.upkeep.compact();
    }
  }

  /** The archive is left to expire, so that a job cut short can run again. */
  private async applyArchive({ fileId, userId, confirm }: ImportJob, report: ReportProgress): Promise<JobResult> {
    const file = await this.files.get(fileId);
    const user = await this.dataSource.manager.findOneByOrFail(User, { id: userId });
    const archive = await zipFolder({ size: file.size, read: (start, end) => this.files.read(file, start, end) });
    if (!archive.folder) throw brokenFolder(archive.problems);
    return this.apply(user, archive.folder, report, { confirm });
  }

  private async organizedBy(user: User, slug: string): Promise<Campaign | null> {
    if (!(await this.dataSource.manager.existsBy(Campaign, { slug }))) return null;
    const scope = await this.scopes.of(user, slug);
    if (!scope || !organizes(scope) || !scope.tasks.every(organizes)) throw campaignIdTaken(slug);
    return scope.campaign;
  }
}
