import { createHash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { Ballot } from '../../evaluation/ballots.js';
import { inBatches, rows } from '../../platform/database/sql.js';

// A ballot is stored as an item, and a vote as a judgment: leases, slots and setting aside are then those of labels.

export interface StoredBallot extends Ballot {
  id: string;
  /** It is in the plan. */
  wanted: boolean;
}

/** With each judge's latest vote. One on a run that was since replaced, withdrawn or disqualified is left out. */
export function loadBallots(manager: EntityManager, task: Task, questions: readonly string[]): Promise<StoredBallot[]> {
  return rows(
    manager,
    `SELECT id, question, runs::text[], needs_judges AS wanted, coalesce(votes, '[]') AS votes
     FROM items i LEFT JOIN LATERAL (
       SELECT json_agg(json_build_object('judge', judge_id, 'answers', answers) ORDER BY judge_id) AS votes FROM (
         SELECT DISTINCT ON (judge_id) judge_id, answers FROM counted_judgments WHERE item_id = i.id
         ORDER BY judge_id, sequence DESC, serial DESC) AS latest) AS given ON true
     WHERE task_id = $1 AND question = ANY ($2) AND (needs_judges OR votes IS NOT NULL)
       AND runs <@ ARRAY(SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted' AND standing <> 'disqualified')
     ORDER BY question, key_hash`,
    [task.id, questions],
  );
}

/** Creates those that are new, and returns the id of each. The order of the runs is part of a ballot. */
export async function storeBallots(manager: EntityManager, task: Task, ballots: readonly Ballot[]): Promise<string[]> {
  const keyed = ballots.map(({ question, runs }) => ({
    ...{ question, runs },
    hash: createHash('sha256')
      .update(JSON.stringify([question, runs]))
      .digest('base64'),
  }));
  await inBatches(
    manager,
    `INSERT INTO items (task_id, unit, question, key_hash, runs)
     SELECT $2, 'ballot', * FROM json_to_recordset($1) AS b (question text, hash text, runs uuid[]) ON CONFLICT DO NOTHING`,
    keyed,
    [task.id],
  );
  const stored = await rows<{ id: string; hash: string }>(
    manager,
    'SELECT id, key_hash AS hash FROM items WHERE task_id = $1',
    [task.id],
  );
  const ids = new Map(stored.map(({ id, hash }) => [hash, id]));
  return keyed.map(({ hash }) => ids.get(hash) as string);
}
