import type { EntityManager } from 'typeorm';
import { rows } from '../platform/database/sql.js';
import { hashSecret, newSecret } from './secrets.js';

interface Account {
  id: string;
}

export async function resetToken(manager: EntityManager, { id }: Account, hours: number): Promise<string> {
  const token = newSecret();
  const sql = `INSERT INTO one_time_links VALUES ($1, 'reset', $2, now() + make_interval(hours => $3))`;
  await rows(manager, sql, [hashSecret(token), id, hours]);
  return token;
}

/** It lasts a day, since it is passed on by hand, and it ends the account's earlier links. */
export async function onlyResetToken(manager: EntityManager, account: Account): Promise<string> {
  await rows(manager, `DELETE FROM one_time_links WHERE user_id = $1 AND purpose = 'reset'`, [account.id]);
  return resetToken(manager, account, 24);
}
