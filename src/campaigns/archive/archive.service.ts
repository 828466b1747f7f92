import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { audit } from '../../platform/audit.js';
import { databaseNow, lock, oneRow } from '../../platform/database/sql.js';
import { deleteCampaignJobs, hasUnfinishedJobs } from '../../platform/jobs/jobs.store.js';
import { logger } from '../../platform/logger.js';
import { forbidden, Refusal } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';
import { lockCampaign, updateCampaign } from '../campaigns.store.js';
import { lockMembers } from '../people/members.store.js';
import { type CampaignScope, organizes } from '../scope.js';
import { Task } from '../task.entity.js';
import { timelineOf } from '../timeline.js';
import type { CampaignContents } from './archive.dto.js';
import { deleteCampaignRows } from './delete-tree.js';

/** Archiving is undone in one step. Deleting is not, so it takes an archived campaign and its id typed again. */
@Injectable()
export class Archive {
  constructor(private readonly dataSource: DataSource) {}

  put(scope: CampaignScope): Promise<void> {
    return this.withCampaignLocked(scope, async (manager, campaign) => {
      if (campaign.archived) return;
      await requireNothingUnderWay(manager, campaign);
      await updateCampaign(manager, campaign.id, { archived: true });
      await audit(manager, scope, 'change', { en: 'Archived the campaign', fr: 'A archivé la campagne' });
    });
  }

  restore(scope: CampaignScope): Promise<void> {
    return this.withCampaignLocked(scope, async (manager, campaign) => {
      if (!campaign.archived) return;
      await updateCampaign(manager, campaign.id, { archived: false });
      await audit(manager, scope, 'change', {
        en: 'Took the campaign out of the archive',
        fr: 'A sorti la campagne des archives',
      });
    });
  }

  async contents(scope: CampaignScope): Promise<CampaignContents> {
    requireOrganizerOfAll(scope);
    return contentsOf(this.dataSource.manager, scope.campaign);
  }

  async destroy(scope: CampaignScope, typedId: string): Promise<void> {
    await this.withCampaignLocked(scope, async (manager, campaign) => {
      if (!campaign.archived) {
        throw new Refusal(409, 'not-archived', {
          en: 'Only an archived campaign can be deleted. Archive it first.',
          fr: 'Seule une campagne archivée peut être supprimée. Archivez-la d’abord.',
        });
      }
      if (!scope.user.isAdmin && (await contentsOf(manager, campaign)).needsAdministrator) {
        throw new Refusal(403, 'administrator-needed', {
          en: 'This campaign holds labels or published results. Only an administrator of the server can delete it.',
          fr: 'Cette campagne contient des jugements ou des résultats publiés. Seul un administrateur du serveur peut la supprimer.',
        });
      }
      if (typedId !== campaign.slug) {
        throw new Refusal(400, 'wrong-confirmation', {
          en: `Nothing was deleted. To confirm, give the campaign's id: "${campaign.slug}".`,
          fr: `Rien n’a été supprimé. Pour confirmer, donnez l’identifiant de la campagne : « ${campaign.slug} ».`,
        });
      }
      await deleteCampaignJobs(manager, campaign.id, campaign.slug);
      await deleteCampaignRows(manager, campaign.id);
    });
    // The audit log went with the campaign.
    logger.warn({ campaign: scope.campaign.slug, user: scope.user.id }, 'a campaign was deleted');
  }

  /** Waits for an import, or for someone who is joining: neither passes through the role guard. */
  private async withCampaignLocked(
    scope: CampaignScope,
    act: (manager: EntityManager, campaign: Campaign) => Promise<void>,
  ): Promise<void> {
    requireOrganizerOfAll(scope);
    const { id, slug } = scope.campaign;
    await this.dataSource.transaction(async (manager) => {
      await lock(manager, `import ${slug}`);
      await lockMembers(manager, id);
      await act(manager, await lockCampaign(manager, scope.campaign));
    });
  }
}

/** An organizer whose team entered a task is only a participant there. */
function requireOrganizerOfAll({ tasks }: CampaignScope): void {
  if (!tasks.every(organizes)) throw forbidden();
}

/** Dates and jobs would go on changing an archived campaign, and nobody could step in. */
async function requireNothingUnderWay(manager: EntityManager, campaign: Campaign): Promise<void> {
  const tasks = await manager.find(Task, { where: { campaignId: campaign.id }, lock: { mode: 'for_no_key_update' } });
  const now = await databaseNow(manager);
  const live = tasks.filter((task) => !['draft', 'closed'].includes(timelineOf(task, now).phase));
  if (live.length > 0) {
    const titles = live.map(({ title }) => title).join(', ');
    throw new Refusal(409, 'tasks-not-closed', {
      en: `Close these tasks first: ${titles}.`,
      fr: `Fermez d’abord ces tâches : ${titles}.`,
    });
  }
  if (!(await hasUnfinishedJobs(manager, campaign.id))) return;
  throw new Refusal(409, 'work-under-way', {
    en: 'The server is still checking a run or reading a file for this campaign. Try again when it is done.',
    fr: 'Le serveur vérifie encore un run ou lit un fichier pour cette campagne. Réessayez quand il aura fini.',
  });
}

async function contentsOf(manager: EntityManager, campaign: Campaign): Promise<CampaignContents> {
  const counts = await oneRow<Omit<CampaignContents, 'needsAdministrator'>>(
    manager,
    `WITH its_tasks AS (SELECT id AS task_id FROM tasks WHERE campaign_id = $1)
     SELECT (SELECT count(*)::integer FROM its_tasks) AS tasks,
       (SELECT count(*)::integer FROM questions JOIN its_tasks USING (task_id)) AS questions,
       (SELECT count(*)::integer FROM teams WHERE campaign_id = $1 AND NOT baseline) AS teams,
       (SELECT count(*)::integer FROM memberships WHERE campaign_id = $1) AS members,
       (SELECT count(*)::integer FROM runs JOIN its_tasks USING (task_id)) AS runs,
       (SELECT count(*)::integer FROM judgments j JOIN items i ON i.id = j.item_id JOIN its_tasks USING (task_id)
        WHERE j.value IS NOT NULL) AS labels,
       (SELECT count(*)::integer FROM publications WHERE campaign_id = $1) AS publications`,
    [campaign.id],
  );
  return { ...counts, needsAdministrator: counts.labels > 0 || counts.publications > 0 };
}
