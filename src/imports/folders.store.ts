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

/** The checksum under which a corpus file is compared: that of an earlier file with the same documents, or its own. */
export async function corpusChecksum(manager: EntityManager, sha256: string): Promise<string> {
  const sql = 'SELECT same_as AS checksum FROM equal_corpus_files WHERE sha256 = $1';
  const [known] = await rows<{ checksum: string }>(manager, sql, [sha256]);
  return known?.checksum ?? sha256;
}

/** Records that two files hold the same documents, which cannot be checked once the corpus has been replaced. */
export async function rememberEqualCorpus(manager: EntityManager, sha256: string, sameAs: string): Promise<void> {
  const sql = 'INSERT INTO equal_corpus_files VALUES ($1, $2) ON CONFLICT (sha256) DO UPDATE SET same_as = $2';
  await rows(manager, sql, [sha256, sameAs]);
}
