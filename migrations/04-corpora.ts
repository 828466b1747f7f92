import { SqlMigration } from './sql-migration.js';

export class Corpora1790000000004 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE corpora (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      sha256 text NOT NULL,
      document_count integer NOT NULL DEFAULT 0,
      download jsonb,
      created_at timestamptz NOT NULL DEFAULT now()
    );
    ALTER TABLE tasks ADD FOREIGN KEY (corpus_id) REFERENCES corpora;

    CREATE TABLE documents (
      corpus_id uuid NOT NULL REFERENCES corpora ON DELETE CASCADE,
      id text COLLATE "C" NOT NULL,
      title text,
      text text NOT NULL,
      extra jsonb NOT NULL,
      PRIMARY KEY (corpus_id, id)
    );

    CREATE TABLE licence_acceptances (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      user_id uuid NOT NULL REFERENCES users,
      sha256 text NOT NULL,
      team_id uuid REFERENCES teams,
      accepted_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (task_id, user_id, sha256)
    );
  `;
}
