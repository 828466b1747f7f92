import type { EntityManager } from 'typeorm';
import { type CampaignScope, organizes } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';
import type { AuditPage, AuditQuery } from './overview.dto.js';

const PAGE_SIZE = 50;

/** An entry can quote a key or name a rival's run, so a task's entries are for those who organize that task. */
const VISIBLE = `audit_entries e JOIN users u ON u.id = e.user_id LEFT JOIN tasks t ON t.id = e.task_id
  WHERE e.campaign_id = $1 AND (t.id IS NULL OR t.id = ANY ($2))`;
const FILTERED = `${VISIBLE} AND e.kind = coalesce($3, e.kind) AND ($4::uuid IS NULL OR e.task_id = $4)
  AND e.user_id = coalesce($5, e.user_id)`;

export async function auditPage(
  manager: EntityManager,
  scope: CampaignScope,
  query: AuditQuery,
  language: Language,
): Promise<AuditPage> {
  const organized = scope.tasks.filter(organizes).map(({ task }) => task);
  const taskId = query.task === undefined ? null : found(organized.find(({ slug }) => slug === query.task)).id;
  const visible = [scope.campaign.id, organized.map(({ id }) => id)];
  const filtered = [...visible, query.kind ?? null, taskId, query.person ?? null];

  const entries = await rows<AuditPage['entries'][number]>(
    manager,
    `SELECT e.at, e.kind, t.slug AS task, json_build_object('id', u.id, 'name', u.name) AS person,
       e.what ->> $6::text AS what
     FROM ${FILTERED} ORDER BY e.id DESC LIMIT $7 OFFSET $8`,
    [...filtered, language, PAGE_SIZE, ((query.page ?? 1) - 1) * PAGE_SIZE],
  );
  const count = `SELECT count(*)::integer AS total FROM ${FILTERED}`;
  const { total } = await oneRow<{ total: number }>(manager, count, filtered);
  return {
    entries,
    total,
    pages: Math.ceil(total / PAGE_SIZE),
    people: await rows(manager, `SELECT DISTINCT u.id, u.name FROM ${VISIBLE} ORDER BY u.name`, visible),
  };
}
