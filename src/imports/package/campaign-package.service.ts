import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { type CampaignScope, organizes } from '../../campaigns/scope.js';
import { ExportFiles } from '../../exports/export-files.service.js';
import type { ExportPlan, ExportRequest } from '../../exports/export-maker.js';
import { mayStillDecide } from '../../judging/models/blindness.js';
import { Scores } from '../../scores/scores.service.js';
import { type Candidate, candidatesIn, type PackageOptions, tasksToPackage } from './package-choice.js';
import { PackageWriter } from './package-writer.service.js';
import { snapshotOf, type TaskSnapshot, versionOf } from './task-snapshot.js';

export const PACKAGE = 'package';
export type PackageRequest = ExportRequest<CampaignScope, PackageOptions>;

const organized = ({ tasks }: CampaignScope): string[] => tasks.filter(organizes).map(({ task }) => task.id);

function accessTo({ scope, live, shareable, anonymous, models }: TaskSnapshot): unknown {
  return [live.taskId, shareable, anonymous, models.length > 0 && mayStillDecide(scope)];
}

/** Makes what outlives a campaign. Unlike its folder, this is fit to be given to anyone. */
@Injectable()
export class CampaignPackage {
  constructor(
    private readonly scores: Scores,
    private readonly writer: PackageWriter,
    files: ExportFiles,
  ) {
    files.register<PackageRequest>(PACKAGE, {
      step: { en: 'Preparing the package', fr: 'Préparation du paquet' },
      open: (request, work) =>
        scores.read(organized(request.reader), async (manager) => work(await this.plan(manager, request))),
    });
  }

  candidates(scope: CampaignScope): Promise<Candidate[]> {
    return this.scores.read(organized(scope), (manager) => candidatesIn(manager, scope));
  }

  private async plan(manager: EntityManager, { reader, options }: PackageRequest): Promise<ExportPlan> {
    const { campaign } = reader;
    const { withCorpus } = options;
    const tasks = tasksToPackage(await candidatesIn(manager, reader), reader, options);
    const snapshots: TaskSnapshot[] = [];
    for (const scope of tasks) snapshots.push(await snapshotOf(manager, scope));
    const ids = tasks.map(({ task }) => task.slug).join(', ');
    return {
      campaignId: campaign.id,
      fileName: `${campaign.slug}-package.zip`,
      audited: {
        en: `Downloaded the package, ${withCorpus ? 'with' : 'without'} the corpus. Tasks: ${ids}`,
        fr: `A téléchargé le paquet, ${withCorpus ? 'avec' : 'sans'} le corpus. Tâches : ${ids}`,
      },
      access: [withCorpus, snapshots.map(accessTo)],
      version: [campaign, snapshots.map(versionOf)],
      write: (advance) => this.writer.zip(campaign, snapshots, withCorpus, advance),
    };
  }
}
