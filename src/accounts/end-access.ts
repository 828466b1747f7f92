import type { EntityManager } from 'typeorm';
import { rows } from '../platform/database/sql.js';

/** Ends every way into an account, except its password. */
export async function endAccess(manager: EntityManager, userId: string): Promise<void> {
  for (const table of ['logins', 'api_tokens', 'one_time_links', 'identities']) {
    await rows(manager, `DELETE FROM ${table} WHERE user_id = $1`, [userId]);
  }
}
