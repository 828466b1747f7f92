import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Erasures } from '../accounts/erasures.service.js';
import type { User } from '../accounts/user.entity.js';
import type { Campaign } from '../campaigns/campaign.entity.js';
import type { TaskScope } from '../campaigns/scope.js';
import type { Named } from '../platform/audit.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';

type JudgeRow = Named & { userId: string | null; nameInFiles: string };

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

  async idOf({ campaign, user }: Pick<TaskScope, 'campaign' | 'user'>): Promise<string> {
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

  async statusOf(scope: TaskScope): Promise<JudgeStatus> {
    return oneRow(
      this.dataSource.manager,
      `SELECT $1::uuid AS id,
         EXISTS (SELECT FROM memberships WHERE campaign_id = $2 AND user_id = $3 AND specialist) AS specialist,
         EXISTS (SELECT FROM excluded_judges WHERE task_id = $4 AND judge_id = $1) AS excluded`,
      [await this.idOf(scope), scope.campaign.id, scope.user.id, scope.task.id],
    );
  }

  async names(campaign: Campaign): Promise<Map<string, string>> {
    return new Map((await listJudges(this.dataSource.manager, campaign)).map(({ id, name }) => [id, name]));
  }

  /** By judge id. An account has a name of its own kind, so that its downloaded labels come back as its own. */
  async namesInFiles(manager: EntityManager, campaign: Campaign): Promise<Map<string, string>> {
    return new Map((await listJudges(manager, campaign)).map(({ id, nameInFiles }) => [id, nameInFiles]));
  }
}

function listJudges(manager: EntityManager, campaign: Campaign): Promise<JudgeRow[]> {
  return rows(
    manager,
    `SELECT j.id, u.id AS "userId", coalesce(u.name, j.imported_name) AS name, u.login,
       coalesce(j.imported_name, 'account:' || u.login) AS "nameInFiles"
     FROM judges j LEFT JOIN users u ON u.id = j.user_id WHERE j.campaign_id = $1`,
    [campaign.id],
  );
}

/** For the audit log, where an erasure must find the name again. */
export async function namedJudge(manager: EntityManager, campaign: Campaign, judgeId: string): Promise<Named> {
  const { userId, name, login } = found((await listJudges(manager, campaign)).find(({ id }) => id === judgeId));
  return { id: userId ?? judgeId, name, login };
}

/** Records the judges that these judgments name, and returns their ids by name. */
export async function registerJudges(
  manager: EntityManager,
  campaign: Campaign,
  judgments: readonly { judge: string | null }[],
): Promise<Map<string, string>> {
  const names = [...new Set(judgments.flatMap(({ judge }) => judge ?? []))];
  const erased = await rows<Pick<JudgeRow, 'id' | 'nameInFiles'>>(
    manager,
    `SELECT id, name AS "nameInFiles" FROM judges, unnest($2::text[]) AS name
     WHERE campaign_id = $1 AND former_names <> '{}' AND md5(id::text || name) = ANY (former_names)`,
    [campaign.id, names],
  );
  const known = new Set([...erased, ...(await listJudges(manager, campaign))].map(({ nameInFiles }) => nameInFiles));
  // Ids follow the order of the names, so that classes are named together here as they are offline.
  const fresh = names.filter((name) => !known.has(name)).sort();
  await rows(
    manager,
    `INSERT INTO judges (campaign_id, id, imported_name) SELECT $1, * FROM unnest($2::uuid[], $3::text[])
     ON CONFLICT DO NOTHING`,
    [campaign.id, fresh.map(() => randomUUID()).sort(), fresh],
  );
  const current = await listJudges(manager, campaign);
  return new Map([...erased, ...current].map(({ id, nameInFiles }) => [nameInFiles, id]));
}

/** Makes the labels imported under a name this account's own. */
export async function adoptJudge(
  manager: EntityManager,
  campaign: Campaign,
  importedName: string,
  user: User,
): Promise<void> {
  const sql = 'UPDATE judges SET user_id = $3 WHERE campaign_id = $1 AND imported_name = $2';
  await rows(manager, sql, [campaign.id, importedName, user.id]);
}
