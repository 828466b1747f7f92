import type { EntityManager } from 'typeorm';
import { rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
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

export interface Recovery {
  /** It may be left out where there is one administrator. */
  login?: string;
  /** Makes the login an administrator's, and creates its account if need be. */
  grant?: boolean;
}

/** For whoever operates the server, and could as well edit its database. */
export async function recoverAdministrator(
  manager: EntityManager,
  { login: given, grant }: Recovery,
): Promise<{ login: string; token: string }> {
  const login = given?.trim().normalize('NFC').toLowerCase();
  if (login && grant) {
    const sql = `INSERT INTO users (login, name, is_admin) VALUES ($1, $1, true) ON CONFLICT (login) DO UPDATE SET is_admin = true`;
    await rows(manager, sql, [login]);
  }
  const sql = 'SELECT id, login FROM users WHERE is_admin AND login = lower(login) ORDER BY login';
  const all = await rows<Account & { login: string }>(manager, sql);
  const [account, another] = all.filter((one) => !login || one.login === login);
  if (account && !another) return { login: account.login, token: await onlyResetToken(manager, account) };
  const names = all.map((one) => one.login).join(', ') || '—';
  throw new Refusal(400, 'unknown-administrator', {
    en: `Give the login of an administrator (${names}), or give another with --grant to make it one.`,
    fr: `Indiquez l’identifiant d’un administrateur (${names}), ou un autre avec --grant pour qu’il le devienne.`,
  });
}
