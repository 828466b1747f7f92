import { SqlMigration } from './sql-migration.js';

export class Runs1790000000006 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE runs (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL,
      team_id uuid NOT NULL,
      name text NOT NULL,
      file_id uuid NOT NULL REFERENCES files,
      status text NOT NULL CHECK (status IN ('checking', 'accepted', 'refused', 'failed', 'replaced', 'withdrawn')),
      standing text NOT NULL DEFAULT 'official'
        CHECK (standing IN ('official', 'unofficial', 'disqualified', 'baseline', 'later')),
      standing_reason text CHECK ((standing IN ('official', 'baseline', 'later')) = (standing_reason IS NULL)),
      outside_quota boolean NOT NULL DEFAULT false,
      upload_reason text,
      description text NOT NULL DEFAULT '',
      method text CHECK (method IN ('automatic', 'manual')),
      resources text NOT NULL DEFAULT '',
      shareable boolean NOT NULL DEFAULT false,
      variant_of text,
      variant_difference text NOT NULL DEFAULT '',
      documents_file text,
      imported boolean NOT NULL DEFAULT false,
      submitted_by uuid REFERENCES users,
      received_at timestamptz NOT NULL,
      response_count integer NOT NULL DEFAULT 0,
      hints jsonb,
      reading jsonb,
      problems jsonb NOT NULL DEFAULT '[]',
      FOREIGN KEY (task_id, team_id) REFERENCES task_entries
    );
    CREATE INDEX runs_of_team ON runs (task_id, team_id);
    CREATE UNIQUE INDEX one_live_run_a_name ON runs (task_id, team_id, name) WHERE status = 'accepted';

    -- A run holds a place until it is refused. A new version of a run shares the place of the one it will replace.
    CREATE FUNCTION enforce_run_quota() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      names text[];
    BEGIN
      PERFORM 1 FROM task_entries WHERE task_id = NEW.task_id AND team_id = NEW.team_id FOR NO KEY UPDATE;
      SELECT coalesce(array_agg(DISTINCT name), '{}') INTO names FROM runs
        WHERE task_id = NEW.task_id AND team_id = NEW.team_id AND status IN ('checking', 'accepted')
          AND NOT outside_quota;
      IF NEW.name <> ALL (names)
        AND cardinality(names) >= (SELECT (rules ->> 'runsPerTeam')::integer FROM tasks WHERE id = NEW.task_id) THEN
        RAISE EXCEPTION 'the team has used its runs' USING ERRCODE = 'check_violation', CONSTRAINT = 'run_quota';
      END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER run_quota BEFORE INSERT OR UPDATE OF status, name ON runs FOR EACH ROW
      WHEN (NEW.status IN ('checking', 'accepted') AND NOT NEW.outside_quota) EXECUTE FUNCTION enforce_run_quota();

    -- The documents that a run's system retrieved, as [question, ids] pairs.
    CREATE TABLE run_documents (run_id uuid PRIMARY KEY REFERENCES runs, documents jsonb NOT NULL);

    -- Only accepted runs have rows here; every version keeps its file.
    CREATE TABLE responses (
      run_id uuid NOT NULL REFERENCES runs,
      question text NOT NULL,
      rank integer NOT NULL,
      nil boolean NOT NULL,
      document text,
      answer text,
      passage text,
      score double precision,
      extras jsonb,
      PRIMARY KEY (run_id, question, rank)
    );
  `;
}
