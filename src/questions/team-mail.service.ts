import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import type { Localized } from '../evaluation/language.js';
import { Config } from '../platform/config.js';
import { rows } from '../platform/database/sql.js';
import { Mailer } from '../platform/mailer.service.js';

/** Mail to the members of teams, in the campaign's language. */
@Injectable()
export class TeamMail {
  constructor(
    private readonly config: Config,
    private readonly mailer: Mailer,
  ) {}

  /** `page` is below the campaign's address. What it says stays on the page, behind the login. */
  pointTo(manager: EntityManager, campaign: Campaign, page: string, news: Localized, teamId?: string): Promise<void> {
    const { language, slug } = campaign;
    const link = `${this.config.publicUrl}/c/${encodeURIComponent(slug)}/${page}`;
    const invitation = { en: 'Sign in to read more:', fr: 'Connectez-vous pour en savoir plus :' }[language];
    return this.send(manager, campaign, news, `${news[language]}.\n\n${invitation}\n${link}\n`, teamId);
  }

  /** Without `teamId`, it goes to every team. */
  async send(
    manager: EntityManager,
    campaign: Campaign,
    title: Localized,
    text: string,
    teamId?: string,
  ): Promise<void> {
    if (!this.mailer.enabled) return;
    const members = await rows<{ login: string }>(
      manager,
      `SELECT login FROM memberships m JOIN users u ON u.id = m.user_id
       WHERE campaign_id = $1 AND team_id = coalesce($2, team_id)`,
      [campaign.id, teamId ?? null],
    );
    const subject = `[${campaign.title}] ${title[campaign.language]}`;
    for (const { login } of members) await this.mailer.send(manager, { to: login, subject, text });
  }
}
