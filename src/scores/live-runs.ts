import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import type { RunStanding } from '../evaluation/ranking.js';
import { hasJudges } from '../kinds/index.js';
import { rows } from '../platform/database/sql.js';

export interface LiveRun {
  id: string;
  standing: RunStanding;
  name: string;
  team: string;
  responses: number;
}

/** The runs that are scored, in the order of the ranking's rows, on which a comparison of runs may depend. */
export function liveRunsOf(manager: EntityManager, { id, kind, rules }: Task): Promise<LiveRun[]> {
  // Where people judge, a trial must not bear on the official runs' scores. Only the board's grader scores it.
  const scoresTrials = hasLiveBoard(rules) && !hasJudges({ kind, rules });
  return rows(
    manager,
    `SELECT r.id, standing, r.name, t.name AS team, response_count AS responses FROM runs r JOIN teams t ON t.id = team_id
     WHERE task_id = $1 AND status = 'accepted' AND (standing <> 'trial' OR $2) ORDER BY r.name, t.name`,
    [id, scoresTrials],
  );
}
