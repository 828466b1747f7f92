import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Role } from '../accounts/access.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import type { Campaign } from './campaign.entity.js';
import { refuseDemoAccount } from './demo-limits.js';
import type { PeopleDto } from './people.dto.js';
import { Team } from './team.entity.js';

export function teamNeeded(): Refusal {
  return new Refusal(400, 'team-needed', {
    en: 'A participant needs a team, and the other roles take none.',
    fr: 'Un participant doit avoir une équipe, et les autres rôles n’en ont pas.',
  });
}

@Injectable()
export class People {
  constructor(private readonly dataSource: DataSource) {}

  /** Finds a team whatever the case of its name, or creates it. */
  teamNamed(manager: EntityManager, campaign: Campaign, name: string): Promise<Team> {
    return this.findOrCreate(manager, campaign, name, false);
  }

  /** Apart from any real team of the same name. */
  baselineTeam(manager: EntityManager, campaign: Campaign): Promise<Team> {
    return this.findOrCreate(manager, campaign, 'Palmares', true);
  }

  private findOrCreate(manager: EntityManager, campaign: Campaign, name: string, baseline: boolean): Promise<Team> {
    return oneRow<Team>(
      manager,
      `INSERT INTO teams (campaign_id, name, baseline) VALUES ($1, $2, $3)
       ON CONFLICT (campaign_id, fold_case(name), baseline) DO UPDATE SET name = teams.name
       RETURNING id, campaign_id AS "campaignId", name, baseline`,
      [campaign.id, name, baseline],
    );
  }

  teams(campaign: Campaign): Promise<Team[]> {
    return this.dataSource.manager.find(Team, {
      where: { campaignId: campaign.id, baseline: false },
      order: { name: 'ASC' },
    });
  }

  /** Adds a role to those that the person has. */
  async grant(
    manager: EntityManager,
    campaignId: string,
    userId: string,
    role: Role,
    teamId: string | null,
  ): Promise<void> {
    await refuseDemoAccount(manager, campaignId, userId);
    const granted = await rows(
      manager,
      `INSERT INTO memberships AS m (campaign_id, user_id, roles, team_id) VALUES ($1, $2, ARRAY[$3], $4)
       ON CONFLICT (campaign_id, user_id) DO UPDATE
         SET roles = array_remove(m.roles, $3) || excluded.roles, team_id = coalesce(m.team_id, excluded.team_id)
         WHERE coalesce(m.team_id = excluded.team_id, true)
       RETURNING user_id`,
      [campaignId, userId, role, teamId],
    );
    if (granted.length > 0) return;
    throw new Refusal(409, 'other-team', {
      en: 'This account is already in another team of the campaign.',
      fr: 'Ce compte fait déjà partie d’une autre équipe de la campagne.',
    });
  }

  members(campaign: Campaign): Promise<PeopleDto['members']> {
    return rows(
      this.dataSource.manager,
      `SELECT u.id, u.name, u.login, m.roles, t.name AS team, m.specialist, m.saw_key AS "sawKey"
       FROM memberships m JOIN users u ON u.id = m.user_id LEFT JOIN teams t ON t.id = m.team_id
       WHERE m.campaign_id = $1 ORDER BY u.name`,
      [campaign.id],
    );
  }
}
