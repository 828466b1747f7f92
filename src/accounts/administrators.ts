// For whoever operates the server, and could as well edit its database.
import type { EntityManager } from 'typeorm';
import { lock, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { endAccess } from './end-access.js';
import { onlyResetToken } from './reset-tokens.js';

export interface Recovery {
  /** It may be left out where there is one administrator. */
  login?: string;
  /** Makes the login an administrator's, and creates its account if need be. */
  grant?: boolean;
}

interface Administrator {
  id: string;
  login: string;
}

const normalized = (login: string): string => login.trim().normalize('NFC').toLowerCase();
const loginsOf = (all: Administrator[]): string => all.map(({ login }) => login).join(', ');

/** Under a lock, so that the last two cannot both go. */
async function administrators(manager: EntityManager): Promise<Administrator[]> {
  await lock(manager, 'administrators');
  return rows(manager, 'SELECT id, login FROM users WHERE is_admin AND login = lower(login) ORDER BY login');
}

export async function keepAnAdministrator(manager: EntityManager, leavingId: string): Promise<void> {
  const [first, second] = await administrators(manager);
  if (second || first?.id !== leavingId) return;
  throw new Refusal(409, 'last-administrator', {
    en: 'This is the server’s last administrator. Name another first, with "palmares admin recover LOGIN --grant".',
    fr: 'C’est le dernier administrateur du serveur. Nommez-en d’abord un autre : « palmares admin recover IDENTIFIANT --grant ».',
  });
}

function unknownAdministrator(all: Administrator[]): Refusal {
  const who = loginsOf(all);
  return new Refusal(400, 'unknown-administrator', {
    en: `${who ? `Give one of the administrators: ${who}` : 'There is no administrator'}. To name one: "palmares admin recover LOGIN --grant".`,
    fr: `${who ? `Indiquez l’un des administrateurs : ${who}` : 'Il n’y a pas d’administrateur'}. Pour en nommer un : « palmares admin recover IDENTIFIANT --grant ».`,
  });
}

/** Whoever got into a demo account by its printed link must not become an administrator with it. */
async function takeOutOfDemo(manager: EntityManager, login: string): Promise<void> {
  const sql = 'UPDATE users SET is_demo = false, password_hash = NULL WHERE login = $1 AND is_demo RETURNING id';
  const [account] = await rows<{ id: string }>(manager, sql, [login]);
  if (account) await endAccess(manager, account.id);
}

export async function recoverAdministrator(
  manager: EntityManager,
  { login: given, grant }: Recovery,
): Promise<{ login: string; token: string }> {
  const login = normalized(given ?? '');
  if (login && grant) {
    await lock(manager, 'administrators');
    await takeOutOfDemo(manager, login);
    const sql = `INSERT INTO users (login, name, is_admin) VALUES ($1, $1, true) ON CONFLICT (login) DO UPDATE SET is_admin = true`;
    await rows(manager, sql, [login]);
  }
  const all = await administrators(manager);
  const [account, another] = all.filter((one) => !login || one.login === login);
  if (!account || another) throw unknownAdministrator(all);
  return { login: account.login, token: await onlyResetToken(manager, account) };
}

export async function revokeAdministrator(manager: EntityManager, login: string): Promise<void> {
  const all = await administrators(manager);
  const account = all.find((one) => one.login === normalized(login));
  if (!account) throw unknownAdministrator(all);
  await keepAnAdministrator(manager, account.id);
  await rows(manager, 'UPDATE users SET is_admin = false WHERE id = $1', [account.id]);
}
