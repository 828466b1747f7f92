import type { EntityManager } from 'typeorm';
import { rows } from '../../platform/database/sql.js';

/** Names are as SQL writes them, quoted if need be. Columns are separated by commas. */
interface ForeignKey {
  child: string;
  columns: string;
  parent: string;
  parentColumns: string;
}

/** Rows of these tables belong to no campaign, and go when the last row that uses them does. */
const SHARED = {
  files: { parts: ['file_chunks', 'uploads'] },
  corpora: { parts: ['documents'] },
};

const columnList = (table: string, numbers: string): string =>
  `(SELECT string_agg(quote_ident(attname), ', ' ORDER BY place)
    FROM unnest(${numbers}) WITH ORDINALITY AS key (number, place)
      JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;

/** A key that is set to null on deletion does not make its row a part of the parent. */
function foreignKeys(manager: EntityManager): Promise<ForeignKey[]> {
  return rows(
    manager,
    `SELECT conrelid::regclass::text AS child, ${columnList('conrelid', 'conkey')} AS columns,
       confrelid::regclass::text AS parent, ${columnList('confrelid', 'confkey')} AS "parentColumns"
     FROM pg_constraint WHERE contype = 'f' AND confdeltype <> 'n' AND conrelid <> confrelid ORDER BY 1, 2`,
  );
}

/**
 * Deletes a campaign's row, every row that depends on it, and the files and corpora that only those rows used.
 * It follows the schema's foreign keys, so a new table needs only a key that leads to its campaign.
 */
export async function deleteCampaignRows(manager: EntityManager, campaignId: string): Promise<void> {
  const keys = await foreignKeys(manager);
  const released = new Map<string, string[]>(Object.keys(SHARED).map((table) => [table, []]));

  async function deleteWhere(table: string, condition: string): Promise<void> {
    for (const { child, columns, parentColumns } of keys.filter(({ parent }) => parent === table)) {
      await deleteWhere(child, `(${columns}) IN (SELECT ${parentColumns} FROM ${table} WHERE ${condition})`);
    }
    for (const { parent, columns } of keys.filter(({ child, parent }) => child === table && parent in SHARED)) {
      const sql = `SELECT DISTINCT ${columns} AS id FROM ${table} WHERE ${condition}`;
      for (const { id } of await rows<{ id: string }>(manager, sql, [campaignId])) released.get(parent)?.push(id);
    }
    await rows(manager, `DELETE FROM ${table} WHERE ${condition}`, [campaignId]);
  }

  // Labels, publications and the audit log refuse any deletion without this setting.
  await manager.query(`SET LOCAL palmares.deleting_campaign = 'on'; SET LOCAL statement_timeout = 0`);
  await deleteWhere('campaigns', 'id = $1');
  for (const [table, { parts }] of Object.entries(SHARED)) {
    const unused = keys
      .filter(({ child, parent }) => parent === table && !parts.includes(child))
      .map(({ child, columns }) => `NOT EXISTS (SELECT FROM ${child} WHERE ${child}.${columns} = ${table}.id)`);
    await rows(manager, `DELETE FROM ${table} WHERE id = ANY ($1) AND ${unused.join(' AND ')}`, [released.get(table)]);
  }
}
