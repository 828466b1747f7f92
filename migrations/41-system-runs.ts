import { SqlMigration } from './sql-migration.js';

export class SystemRuns1790000000041 extends SqlMigration {
  protected readonly sql = `
    -- The latest system that an organizer set to work on a task, and how far it is.
    CREATE TABLE system_runs (
      task_id uuid PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
      -- New at each start, so that the job of an earlier one ends.
      id uuid NOT NULL UNIQUE,
      choice jsonb NOT NULL,
      host text NOT NULL,
      -- A digest of what the organizer agreed to send.
      inputs text NOT NULL,
      max_calls bigint,
      max_tokens bigint,
      allows_gaps boolean NOT NULL,
      state text NOT NULL DEFAULT 'running'
        CHECK (state IN ('running', 'done', 'stopped', 'capped', 'incomplete', 'failed')),
      -- Rises each time that a worker takes it up. Only the latest goes on.
      turn integer NOT NULL DEFAULT 0,
      outcome jsonb,
      done integer NOT NULL DEFAULT 0,
      total integer NOT NULL DEFAULT 0,
      usage jsonb NOT NULL,
      runs jsonb NOT NULL DEFAULT '[]',
      started_at timestamptz NOT NULL DEFAULT now()
    );
  `;
}
