// For whoever operates the server, and could as well edit its database.
import type { EntityManager } from 'typeorm';
import { lock, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { createOnlyResetLink, endAccess } from './credentials.store.js';
import { insertUser, setAdministrator, takeOutOfDemo } from './users.store.js';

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

async function grantAdministrator(manager: EntityManager, login: string): Promise<void> {
  await lock(manager, 'administrators');
  // Whoever got into a demo account by its printed link must not become an administrator with it.
  const demoAccount = await takeOutOfDemo(manager, login);
  if (demoAccount) await endAccess(manager, demoAccount.id);
  await insertUser(manager, { login, name: login });
  await setAdministrator(manager, login, true);
}

export async function recoverAdministrator(
  manager: EntityManager,
  { login: given, grant }: Recovery,
): Promise<{ login: string; token: string }> {
  const login = normalized(given ?? '');
  if (login && grant) await grantAdministrator(manager, login);
  const all = await administrators(manager);
  const [account, another] = all.filter((one) => !login || one.login === login);
  if (!account || another) throw unknownAdministrator(all);
  return { login: account.login, token: await createOnlyResetLink(manager, account.id) };
}

export async function revokeAdministrator(manager: EntityManager, login: string): Promise<void> {
  const all = await administrators(manager);
  const account = all.find((one) => one.login === normalized(login));
  if (!account) throw unknownAdministrator(all);
  await keepAnAdministrator(manager, account.id);
  await setAdministrator(manager, account.login, false);
}
