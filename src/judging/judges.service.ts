import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { oneRow, rows } from '../platform/database/sql.js';

/** Who made a label: an account, or a name in an imported table. */
@Injectable()
export class Judges {
  constructor(private readonly dataSource: DataSource) {}

  async idOf({ campaign, user }: { campaign: Campaign; user: User }): Promise<string> {
    const { manager } = this.dataSource;
    const parameters = [campaign.id, user.id];
    const sql = 'SELECT id FROM judges WHERE campaign_id = $1 AND user_id = $2';
    const [known] = await rows<{ id: string }>(manager, sql, parameters);
    if (known) return known.id;
    await rows(manager, 'INSERT INTO judges (campaign_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING', parameters);
    return (await oneRow<{ id: string }>(manager, sql, parameters)).id;
  }

  async idsOfImported(manager: EntityManager, campaign: Campaign, names: string[]): Promise<Map<string, string>> {
    const known = new Set((await this.namesInFiles(manager, campaign)).values());
    await rows(
      manager,
      'INSERT INTO judges (campaign_id, imported_name) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING',
      [campaign.id, names.filter((name) => !known.has(name))],
    );
    return new Map([...(await this.namesInFiles(manager, campaign))].map(([id, name]) => [name, id]));
  }

  /** By judge id. An account has a name of its own kind, so that its downloaded labels come back as its own. */
  async namesInFiles(manager: EntityManager, campaign: Campaign): Promise<Map<string, string>> {
    const judges = await rows<{ id: string; name: string }>(
      manager,
      `SELECT j.id, coalesce(j.imported_name, 'account:' || u.login) AS name
       FROM judges j LEFT JOIN users u ON u.id = j.user_id WHERE j.campaign_id = $1`,
      [campaign.id],
    );
    return new Map(judges.map(({ id, name }) => [id, name]));
  }

  /** Makes the labels imported under a name this account's own. */
  async adopt(manager: EntityManager, campaign: Campaign, importedName: string, user: User): Promise<void> {
    await rows(manager, 'UPDATE judges SET user_id = $3 WHERE campaign_id = $1 AND imported_name = $2', [
      campaign.id,
      importedName,
      user.id,
    ]);
  }

  async names(campaign: Campaign): Promise<Map<string, string>> {
    const judges = await rows<{ id: string; name: string }>(
      this.dataSource.manager,
      `SELECT j.id, coalesce(u.name, j.imported_name) AS name
       FROM judges j LEFT JOIN users u ON u.id = j.user_id WHERE j.campaign_id = $1`,
      [campaign.id],
    );
    return new Map(judges.map(({ id, name }) => [id, name]));
  }
}
