import type { EntityManager } from 'typeorm';
import type { Localized } from '../evaluation/language.js';
import { rows } from './database/sql.js';

export const AUDIT_KINDS = ['change', 'download', 'publication'] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

/** A request's scope fits. */
export interface AuditedPlace {
  user: { id: string };
  campaign: { id: string };
  task?: { id: string };
}

/** An account, or an invitation, that an entry names. */
export interface Named {
  id: string;
  name: string;
  login?: string | null;
}

/** Call it in the transaction that makes the change, so that neither exists without the other. */
export async function audit(
  manager: EntityManager,
  place: AuditedPlace,
  kind: AuditKind,
  what: Localized,
  ...named: Named[]
): Promise<void> {
  await rows(
    manager,
    'INSERT INTO audit_entries (campaign_id, task_id, user_id, kind, what, subjects, names) VALUES ($1, $2, $3, $4, $5, $6, $7)',
    [
      place.campaign.id,
      place.task?.id ?? null,
      place.user.id,
      kind,
      JSON.stringify(what),
      named.map(({ id }) => id),
      named.flatMap(({ name, login }) => [name, login ?? name]),
    ],
  );
}

/** Puts a pseudonym wherever the log names this account, or an invitation that it accepted or was sent. */
export async function eraseFromAudit(manager: EntityManager, { id, login }: Named, pseudonym: string): Promise<void> {
  const entries = await rows<{ id: number; what: Localized; names: string[] }>(
    manager,
    `SELECT id, what, names FROM audit_entries WHERE names <> '{}' AND (names[2] = $2 OR subjects && ARRAY(
       SELECT unnest(subjects) FROM audit_entries WHERE $1 = ANY (subjects)))`,
    [id, login],
  );
  for (const { id: entry, what, names } of entries) {
    const escaped = names.sort((a, b) => b.length - a.length).map((name) => name.replace(/[$(-+.?[-^{-}]/g, '\\$&'));
    const name = `(?:${escaped.join('|')})`;
    const mention = new RegExp(`(?<![\\p{L}\\p{N}])${name}(?: \\(${name}\\))?(?![\\p{L}\\p{N}])`, 'gu');
    const erased = { en: what.en.replace(mention, pseudonym), fr: what.fr.replace(mention, pseudonym) };
    await rows(manager, `UPDATE audit_entries SET what = $2, names = '{}' WHERE id = $1`, [
      entry,
      JSON.stringify(erased),
    ]);
  }
}
