import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import { rows, violates } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { Campaign } from './campaign.entity.js';
import { markAsDemo, refuseDemoOrganizer } from './demo-limits.js';
import { People } from './people.service.js';

export type CampaignSettings = Omit<Campaign, 'id' | 'archived'>;

export function campaignIdTaken(slug: string): Refusal {
  return new Refusal(409, 'campaign-id-taken', {
    en: `The id "${slug}" belongs to another campaign. Choose another.`,
    fr: `L’identifiant « ${slug} » est celui d’une autre campagne. Choisissez-en un autre.`,
  });
}

@Injectable()
export class Campaigns {
  constructor(
    private readonly dataSource: DataSource,
    private readonly people: People,
  ) {}

  /** Administrators, and those who already organize a campaign. */
  async mayCreate(user: User): Promise<boolean> {
    const sql = `SELECT FROM memberships WHERE user_id = $1 AND 'organizer' = ANY (roles) LIMIT 1`;
    return user.isAdmin || (await rows(this.dataSource.manager, sql, [user.id])).length > 0;
  }

  async create(manager: EntityManager, settings: CampaignSettings, organizer: User): Promise<Campaign> {
    await refuseDemoOrganizer(manager, organizer);
    const campaign = manager.create(Campaign, settings);
    try {
      await manager.insert(Campaign, campaign);
    } catch (error) {
      throw violates(error, 'one_campaign_an_id') ? campaignIdTaken(settings.slug) : error;
    }
    // A demo account gets this far only when the server loads the demo.
    if (organizer.isDemo) await markAsDemo(manager, campaign.id);
    await this.people.grant(manager, campaign.id, organizer.id, 'organizer', null);
    return campaign;
  }
}
