import { SqlMigration } from './sql-migration.js';

export class ProvidedDocuments1790000000009 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE provided_rankings (
      task_id uuid PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
      -- Null when the built-in search made it.
      file_name text,
      -- The corpus that was ranked, which may be gone.
      corpus_id uuid NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now()
    );

    CREATE TABLE provided_documents (
      task_id uuid NOT NULL REFERENCES provided_rankings ON DELETE CASCADE,
      question text NOT NULL,
      -- As it read when it was ranked.
      question_text text NOT NULL,
      -- Ids and scores, best first.
      documents jsonb NOT NULL,
      PRIMARY KEY (task_id, question)
    );
  `;
}
