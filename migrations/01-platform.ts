import { SqlMigration } from './sql-migration.js';

export class Platform1790000000001 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE settings (name text PRIMARY KEY, value text NOT NULL);

    CREATE TABLE files (
      id uuid PRIMARY KEY,
      name text NOT NULL,
      size bigint NOT NULL DEFAULT 0,
      sha256 text NOT NULL DEFAULT '',
      expires_at timestamptz
    );
    CREATE TABLE file_chunks (
      file_id uuid NOT NULL REFERENCES files ON DELETE CASCADE,
      position integer NOT NULL,
      bytes bytea NOT NULL,
      PRIMARY KEY (file_id, position)
    );
    -- Compressing a large upload would take longer than receiving it.
    ALTER TABLE file_chunks ALTER bytes SET STORAGE EXTERNAL;
    CREATE TABLE uploads (
      file_id uuid PRIMARY KEY REFERENCES files ON DELETE CASCADE,
      owner_id uuid NOT NULL,
      fingerprint text NOT NULL,
      received bigint NOT NULL DEFAULT 0
    );

    CREATE TABLE jobs (
      id uuid PRIMARY KEY,
      name text NOT NULL,
      owner_id uuid,
      payload jsonb NOT NULL,
      state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed')),
      attempts integer NOT NULL DEFAULT 0,
      cancellable boolean NOT NULL DEFAULT false,
      cancelled boolean NOT NULL DEFAULT false,
      progress jsonb,
      result jsonb,
      failure jsonb,
      created_at timestamptz NOT NULL DEFAULT now(),
      heartbeat_at timestamptz NOT NULL DEFAULT now(),
      CHECK ((state = 'failed') = (failure IS NOT NULL))
    );
    CREATE INDEX jobs_unfinished ON jobs (heartbeat_at) WHERE state IN ('queued', 'running');

    CREATE TABLE rate_limits (key text PRIMARY KEY, hits integer NOT NULL, resets_at timestamptz NOT NULL);

    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END $$;
  `;
}
