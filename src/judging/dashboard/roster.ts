import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { rows } from '../../platform/database/sql.js';
import type { JudgeProgress } from './dashboard.dto.js';
import type { TalliedItem } from './tallies.service.js';
import type { Activity } from './workload.js';

export interface RosterEntry extends Omit<JudgeProgress, 'labels' | 'held' | 'mix' | 'secondsPerItem'> {
  isCaller: boolean;
}

/** Everyone who ever judged in the campaign, by name. */
export async function loadRoster(manager: EntityManager, { campaign, task, user }: TaskScope): Promise<RosterEntry[]> {
  const judges = await rows<RosterEntry>(
    manager,
    `SELECT j.id, coalesce(u.name, j.imported_name) AS name, u.login, u.id IS NULL AS imported,
       coalesce(m.specialist, false) AS specialist, x.reason AS excluded, coalesce(u.id = $3, false) AS "isCaller",
       u.id IS NOT NULL AND NOT coalesce('judge' = ANY (m.roles), false) AS removed
     FROM judges j LEFT JOIN users u ON u.id = j.user_id
     LEFT JOIN memberships m ON m.campaign_id = j.campaign_id AND m.user_id = j.user_id
     LEFT JOIN excluded_judges x ON x.task_id = $2 AND x.judge_id = j.id
     WHERE j.campaign_id = $1 ORDER BY imported, u.login`,
    [campaign.id, task.id, user.id],
  );
  return judges.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** Imported labels tell nothing of the pace, and a change of mind is time spent but no new label. */
export function loadActivity(manager: EntityManager, { task }: TaskScope): Promise<Activity[]> {
  return rows(
    manager,
    `SELECT judge, coalesce(sum(spent), 0)::float8 / 1000 AS seconds, count(spent)::integer AS timed,
       count(*) FILTER (WHERE at > now() - interval '7 days')::integer AS recent,
       min(at) FILTER (WHERE at > now() - interval '7 days') AS "recentSince"
     FROM (SELECT judge_id AS judge, sum(milliseconds) AS spent, min(created_at) AS at
           FROM counted_judgments j JOIN items i ON i.id = j.item_id
           WHERE i.task_id = $1 AND role = 'judge' AND NOT imported GROUP BY item_id, judge_id) AS labels
     GROUP BY judge`,
    [task.id],
  );
}

interface Visibility {
  /** Whether its labels may be shown one by one. */
  shows: (item: TalliedItem) => boolean;
  /** Whether its labels may go into totals, from which a single one can be worked out. */
  counts: (item: TalliedItem) => boolean;
}

/** An organizer who also judges must stay blind to the others' labels on what could still come to them. */
export function visibilityOf({ roles, task }: TaskScope, roster: readonly RosterEntry[]): Visibility {
  const me = roster.find(({ isCaller }) => isCaller)?.id ?? '';
  const judges = roles.includes('judge');
  // Even a full item can come to them, when another judge's labels are set aside.
  const shows = (item: TalliedItem): boolean => !judges || item.judges.includes(me);
  return { shows, counts: (item) => shows(item) || item.judges.length >= task.rules.judging.judges };
}
