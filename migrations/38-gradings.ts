import { SqlMigration } from './sql-migration.js';

export class Gradings1790000000038 extends SqlMigration {
  protected readonly sql = `
    -- What an organizer last let the server send to a model, for a task's pool or for its leaderboard, and how far it is.
    CREATE TABLE gradings (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      purpose text NOT NULL CHECK (purpose IN ('pool', 'board')),
      -- New at each start, so that the job of an earlier one ends.
      id uuid NOT NULL UNIQUE,
      endpoint text NOT NULL,
      host text NOT NULL,
      model text NOT NULL,
      -- The guidelines and examples as they were confirmed.
      briefing json NOT NULL,
      reply_tokens integer NOT NULL,
      max_calls bigint,
      max_tokens bigint,
      state text NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'done', 'stopped', 'capped', 'failed')),
      -- Rises each time that a worker takes it up. Only the latest goes on.
      turn integer NOT NULL DEFAULT 0,
      -- For a leaderboard: more came while a worker was at it, and the runs that need no other look.
      again boolean NOT NULL DEFAULT false,
      graded_runs uuid[] NOT NULL DEFAULT '{}',
      failure jsonb,
      items integer NOT NULL,
      labelled integer NOT NULL DEFAULT 0,
      unusable integer NOT NULL DEFAULT 0,
      cut integer NOT NULL DEFAULT 0,
      failed integer NOT NULL DEFAULT 0,
      calls bigint NOT NULL DEFAULT 0,
      input_tokens bigint NOT NULL DEFAULT 0,
      output_tokens bigint NOT NULL DEFAULT 0,
      started_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (task_id, purpose)
    );

    -- Only the leaderboard reads these. They are also about trials, whose items are in no pool.
    CREATE TABLE board_labels (
      task_id uuid NOT NULL,
      question text NOT NULL,
      key_hash text NOT NULL,
      model text NOT NULL,
      prompt text NOT NULL,
      runs uuid[],
      content jsonb NOT NULL,
      label text NOT NULL,
      PRIMARY KEY (task_id, question, key_hash),
      FOREIGN KEY (task_id, question) REFERENCES questions ON DELETE CASCADE
    );

    CREATE FUNCTION note_board_labels() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO task_changes (task_id) SELECT id FROM tasks WHERE id IN (SELECT task_id FROM changed);
      RETURN NULL;
    END $$;
    CREATE TRIGGER note_insert_on_board_labels AFTER INSERT ON board_labels REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION note_board_labels();
    CREATE TRIGGER note_delete_on_board_labels AFTER DELETE ON board_labels REFERENCING OLD TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION note_board_labels();
  `;
}
