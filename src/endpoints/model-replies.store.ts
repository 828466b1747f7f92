import type { EntityManager } from 'typeorm';
import type { ReplyCache } from '../models/cache.js';
import { firstRow, rows } from '../platform/database/sql.js';

/** Each task has its own cache, which goes with it. */
export function repliesOf(manager: EntityManager, taskId: string): ReplyCache {
  return {
    async get(digest): Promise<unknown> {
      const row = await firstRow<{ body: string }>(
        manager,
        'SELECT body FROM model_replies WHERE task_id = $1 AND digest = $2',
        [taskId, digest],
      );
      return row ? JSON.parse(row.body) : undefined;
    },
    async set(digest, body): Promise<void> {
      await rows(
        manager,
        `INSERT INTO model_replies (task_id, digest, body) SELECT id, $2, $3 FROM tasks WHERE id = $1 FOR KEY SHARE
         ON CONFLICT (task_id, digest) DO UPDATE SET body = excluded.body`,
        [taskId, digest, JSON.stringify(body)],
      );
    },
  };
}
