import type { EntityManager } from 'typeorm';
import { rows } from '../platform/database/sql.js';
import type { FolderDefinition } from './merge/definition.js';
import { History, type StoredHistory } from './merge/history.js';
import { recordFolder } from './merge/merge-campaign.js';

/**
 * A campaign keeps one history for each origin of its folders: each download, the package that it was made from, and
 * all the folders that were written by hand.
 */
export interface FolderOrigin {
  campaignId: string;
  origin: string;
}

export async function loadHistory(
  manager: EntityManager,
  { campaignId, origin }: FolderOrigin,
  person: string,
): Promise<History> {
  const sql = 'SELECT history FROM folder_histories WHERE campaign_id = $1 AND origin = $2';
  const [row] = await rows<{ history: StoredHistory }>(manager, sql, [campaignId, origin]);
  return new History(row?.history ?? null, person);
}

export async function rememberFolder(
  manager: EntityManager,
  { campaignId, origin }: FolderOrigin,
  history: History,
  folder: FolderDefinition,
): Promise<void> {
  recordFolder(history, folder);
  await rows(
    manager,
    `INSERT INTO folder_histories (campaign_id, origin, history) VALUES ($1, $2, $3)
     ON CONFLICT (campaign_id, origin) DO UPDATE SET history = excluded.history`,
    [campaignId, origin, JSON.stringify(history.toStored())],
  );
}
