import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Localized } from '../evaluation/language.js';
import { audit } from '../platform/audit.js';
import { rows } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { lockMembers } from './members.service.js';
import type { CampaignScope } from './scope.js';

/** What keeps a team from being deleted: the rows that show it, and the words for it. */
const OBSTACLES: (Localized & { rows: string })[] = [
  {
    rows: 'task_entries WHERE team_id = $1',
    en: 'it has uploaded runs, which are kept',
    fr: 'elle a déposé des runs, qui sont conservés',
  },
  {
    rows: 'question_reports WHERE team_id = $1',
    en: 'it has reported questions, and its reports are kept',
    fr: 'elle a signalé des questions, et ses signalements sont conservés',
  },
  {
    rows: 'memberships WHERE team_id = $1',
    en: 'it has members. Move or remove them first',
    fr: 'elle a des membres. Déplacez-les ou retirez-les d’abord',
  },
  {
    rows: 'invitations WHERE team_id = $1',
    en: 'it has open invitations. Revoke them first',
    fr: 'elle a des invitations en attente. Révoquez-les d’abord',
  },
  {
    rows: `tasks WHERE extensions @> jsonb_build_array(jsonb_build_object('teamId', $1::text))`,
    en: 'it has an extension. Cancel it first, in the task’s schedule',
    fr: 'elle a une prolongation. Annulez-la d’abord, dans le calendrier de la tâche',
  },
];

@Injectable()
export class TeamRemoval {
  constructor(private readonly dataSource: DataSource) {}

  async teamsWithRuns({ campaign }: CampaignScope): Promise<Set<string>> {
    const sql = 'SELECT t.id FROM teams t JOIN task_entries e ON e.team_id = t.id WHERE t.campaign_id = $1';
    const teams = await rows<{ id: string }>(this.dataSource.manager, sql, [campaign.id]);
    return new Set(teams.map(({ id }) => id));
  }

  remove(scope: CampaignScope, id: string): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      await lockMembers(manager, scope.campaign);
      const sql = 'SELECT name FROM teams WHERE id = $1 AND campaign_id = $2 AND NOT baseline FOR UPDATE';
      const [team] = await rows<{ name: string }>(manager, sql, [id, scope.campaign.id]);
      const { name } = found(team);
      for (const obstacle of OBSTACLES) {
        if ((await rows(manager, `SELECT FROM ${obstacle.rows} LIMIT 1`, [id])).length === 0) continue;
        throw new Refusal(409, 'team-in-use', {
          en: `The team "${name}" cannot be deleted: ${obstacle.en}.`,
          fr: `L’équipe « ${name} » ne peut pas être supprimée : ${obstacle.fr}.`,
        });
      }
      // A licence was accepted by a person, and that record stays.
      await rows(manager, 'UPDATE licence_acceptances SET team_id = NULL WHERE team_id = $1', [id]);
      await rows(manager, 'DELETE FROM teams WHERE id = $1', [id]);
      await audit(manager, scope, 'change', {
        en: `Deleted the team "${name}".`,
        fr: `Suppression de l’équipe « ${name} ».`,
      });
    });
  }
}
