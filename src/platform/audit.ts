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

/** Call it in the transaction that makes the change, so that neither exists without the other. */
export async function audit(
  manager: EntityManager,
  place: AuditedPlace,
  kind: AuditKind,
  what: Localized,
): Promise<void> {
  await rows(
    manager,
    'INSERT INTO audit_entries (campaign_id, task_id, user_id, kind, what) VALUES ($1, $2, $3, $4, $5)',
    [place.campaign.id, place.task?.id ?? null, place.user.id, kind, JSON.stringify(what)],
  );
}
