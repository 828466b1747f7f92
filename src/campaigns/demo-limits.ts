// Whoever sees a server's printed links can use its demo accounts. So nothing in the demo leads to a real campaign.
import type { EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';

export async function refuseDemoAccount(manager: EntityManager, campaignId: string, userId: string): Promise<void> {
  const sql = 'SELECT FROM users u, campaigns c WHERE u.id = $1 AND c.id = $2 AND u.is_demo AND NOT c.is_demo';
  if ((await rows(manager, sql, [userId, campaignId])).length === 0) return;
  throw new Refusal(403, 'demo-account', {
    en: 'A demo account cannot join a real campaign. Use an account of your own.',
    fr: 'Un compte de démonstration ne peut pas rejoindre une vraie campagne. Utilisez un compte personnel.',
  });
}

/** Also refuses an ordinary account that organizes only the demo, since the demo's organizer can invite one. */
export async function refuseDemoOrganizer(manager: EntityManager, user: User): Promise<void> {
  const { organizesReal, isFirst } = await oneRow<{ organizesReal: boolean; isFirst: boolean }>(
    manager,
    `SELECT NOT EXISTS (SELECT FROM campaigns) AS "isFirst", EXISTS (
       SELECT FROM memberships JOIN campaigns c ON c.id = campaign_id
       WHERE user_id = $1 AND 'organizer' = ANY (roles) AND NOT c.is_demo) AS "organizesReal"`,
    [user.id],
  );
  const loadsDemo = user.isDemo && isFirst;
  if (user.isAdmin || organizesReal || loadsDemo) return;
  throw new Refusal(403, 'demo-account', {
    en: 'The demo’s organizers cannot create a campaign. Sign in as an administrator: until there is one, the server prints a link that creates one each time it starts.',
    fr: 'Les organisateurs de la démo ne peuvent pas créer de campagne. Connectez-vous comme administrateur : tant qu’il n’y en a pas, le serveur affiche à chaque démarrage un lien pour en créer un.',
  });
}

export async function markAsDemo(manager: EntityManager, campaignId: string): Promise<void> {
  await rows(manager, 'UPDATE campaigns SET is_demo = true WHERE id = $1', [campaignId]);
}
