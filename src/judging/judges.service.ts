import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Erasures } from '../accounts/erasures.service.js';
import type { User } from '../accounts/user.entity.js';
import type { Campaign } from '../campaigns/campaign.entity.js';
import type { TaskRef } from '../campaigns/task.entity.js';
import type { Named } from '../platform/audit.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';

interface Person {
  campaign: Campaign;
  user: User;
}

export interface JudgeStatus {
  id: string;
  specialist: boolean;
  /** Their labels in the task were set aside. */
  excluded: boolean;
}

/** Who made a label: an account, or a name in an imported table. */
@Injectable()
export class Judges {
  /** An account's id as a judge never changes, and every label needs it. */
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly dataSource: DataSource,
    erasures: Erasures,
  ) {
    // Digests of the erased names stay, so that a file which still has them finds the same judge.
    erasures.erasing.listen(async (manager, { user }) => {
      const sql = `UPDATE judges SET imported_name = NULL, former_names = array_remove(
          ARRAY[md5(id::text || imported_name), md5(id::text || 'account:' || $2)], NULL)
        WHERE user_id = $1`;
      await rows(manager, sql, [user.id, user.login]);
    });
  }

  async idOf({ campaign, user }: Person): Promise<string> {
    const key = `${campaign.id} ${user.id}`;
    const known = this.ids.get(key);
    if (known) return known;
    const { id } = await oneRow<{ id: string }>(
      this.dataSource.manager,
      `INSERT INTO judges (campaign_id, user_id) VALUES ($1, $2)
       ON CONFLICT (campaign_id, user_id) DO UPDATE SET user_id = excluded.user_id RETURNING id`,
      [campaign.id, user.id],
    );
    this.ids.set(key, id);
    return id;
  }

  async statusOf(scope: Person & TaskRef): Promise<JudgeStatus> {
    return oneRow(
      this.dataSource.manager,
      `SELECT $1::uuid AS id,
         EXISTS (SELECT FROM memberships WHERE campaign_id = $2 AND user_id = $3 AND specialist) AS specialist,
         EXISTS (SELECT FROM excluded_judges WHERE task_id = $4 AND judge_id = $1) AS excluded`,
      [await this.idOf(scope), scope.campaign.id, scope.user.id, scope.task.id],
    );
  }

  async idsOfImported(manager: EntityManager, campaign: Campaign, names: string[]): Promise<Map<string, string>> {
    const erased = await rows<{ name: string; id: string }>(
      manager,
      `SELECT name, id FROM judges, unnest($2::text[]) AS name
       WHERE campaign_id = $1 AND former_names <> '{}' AND md5(id::text || name) = ANY (former_names)`,
      [campaign.id, [...new Set(names)]],
    );
    const known = new Set([
      ...(await this.namesInFiles(manager, campaign)).values(),
      ...erased.map(({ name }) => name),
    ]);
    // Ids follow the order of the names, so that classes are named together here as they are offline.
    const fresh = [...new Set(names)].filter((name) => !known.has(name)).sort();
    await rows(
      manager,
      `INSERT INTO judges (campaign_id, id, imported_name) SELECT $1, * FROM unnest($2::uuid[], $3::text[])
       ON CONFLICT DO NOTHING`,
      [campaign.id, fresh.map(() => randomUUID()).sort(), fresh],
    );
    const current = [...(await this.namesInFiles(manager, campaign))].map(([id, name]) => ({ name, id }));
    return new Map([...erased, ...current].map(({ name, id }) => [name, id]));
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

  /** For the audit log, where an erasure must find the name again. */
  async named(campaign: Campaign, judgeId: string): Promise<Named> {
    const [judge] = await rows<Named>(
      this.dataSource.manager,
      `SELECT coalesce(u.id, j.id) AS id, coalesce(u.name, j.imported_name) AS name, u.login
       FROM judges j LEFT JOIN users u ON u.id = j.user_id WHERE j.campaign_id = $1 AND j.id::text = $2`,
      [campaign.id, judgeId],
    );
    return found(judge);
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
