import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Task } from '../../campaigns/task.entity.js';
import { databaseNow, rows } from '../../platform/database/sql.js';
import type { AppealDto } from './appeals.dto.js';

export interface AppealRow extends AppealDto {
  teamId: string;
  /** What its reasons must not show to the adjudicator. */
  names: string[];
  itemId: string | null;
}

/** Open ones first, then in the order of the questions. The order tells nothing of teams or dates. */
export function loadAppeals(manager: EntityManager, task: Task, teamId: string | null = null): Promise<AppealRow[]> {
  return rows(
    manager,
    `SELECT a.id, a.number AS publication, a.team_id AS "teamId", t.name AS team,
       json_build_object('id', r.id, 'name', r.name) AS run, a.question, coalesce(q.text, '') AS "questionText",
       a.rank, a.unit, a.item_id AS "itemId", a.item_id IS NULL AS nil, a.document, a.answer, a.passage,
       a.part, a.scale,
       ARRAY(SELECT t.name UNION SELECT name FROM runs WHERE team_id = t.id
         UNION SELECT name FROM former_team_names WHERE campaign_id = t.campaign_id) AS names,
       a.contested, a.reasons, a.filed_at AS "filedAt", a.decided_at AS "decidedAt",
       CASE WHEN a.decided_at IS NOT NULL
         THEN json_build_object('outcome', a.outcome, 'label', a.label, 'reply', a.reply) END AS decision
     FROM appeals a JOIN teams t ON t.id = a.team_id JOIN runs r ON r.id = a.run_id
       LEFT JOIN questions q ON q.task_id = a.task_id AND q.id = a.question
     WHERE a.task_id = $1 AND ($2::uuid IS NULL OR a.team_id = $2)
     ORDER BY a.decided_at IS NOT NULL, q.position, a.item_id, a.id`,
    [task.id, teamId],
  );
}

type NewRow = Pick<
  AppealRow,
  'publication' | 'question' | 'rank' | 'unit' | 'itemId' | 'document' | 'answer' | 'passage' | 'contested' | 'reasons'
> & { run: string; part?: string; scale?: string };

/** Returns its id, or nothing if the team has already contested this verdict. */
export async function storeAppeal(manager: EntityManager, scope: TaskScope, row: NewRow): Promise<string | undefined> {
  const [filed] = await rows<{ id: string }>(
    manager,
    `INSERT INTO appeals (task_id, team_id, filed_by, filed_at, number, run_id, question, rank, unit, item_id, document,
       answer, passage, contested, reasons, part, scale)
     SELECT $1, $2, $3, $4, * FROM json_to_record($5) AS a (publication integer, run uuid, question text, rank integer,
       unit text, "itemId" uuid, document text, answer text, passage text, contested text, reasons text,
       part text, scale text)
     ON CONFLICT DO NOTHING RETURNING id`,
    [scope.task.id, scope.team?.id, scope.user.id, await databaseNow(manager), JSON.stringify(row)],
  );
  return filed?.id;
}

/** Returns the appeals' teams. A verdict may have moved since it was published, so the outcome compares the labels. */
export async function storeDecision(
  manager: EntityManager,
  appeals: readonly AppealRow[],
  userId: string,
  { label, reply, outcome }: NonNullable<AppealRow['decision']>,
): Promise<Set<string>> {
  await rows(
    manager,
    `UPDATE appeals SET decided_by = $2, decided_at = statement_timestamp(), label = $3, reply = $4,
       outcome = CASE WHEN contested <> $3 THEN 'changed' ELSE $5 END WHERE id = ANY ($1)`,
    [appeals.map(({ id }) => id), userId, label, reply, outcome],
  );
  return new Set(appeals.map(({ teamId }) => teamId));
}
