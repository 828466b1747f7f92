import { SqlMigration } from './sql-migration.js';

export class RepliesAndDrafts1790000000037 extends SqlMigration {
  protected readonly sql = `
    -- A cache, so that work which is started again pays for no call twice. Backups leave it out.
    CREATE TABLE model_replies (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      digest text NOT NULL,
      -- JSON, as text: a model may write characters that jsonb refuses.
      body text NOT NULL,
      PRIMARY KEY (task_id, digest)
    );

    -- What a model proposes. Nothing reads it but the organizers' editor.
    CREATE TABLE nugget_drafts (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL,
      question text NOT NULL,
      position integer NOT NULL,
      text text NOT NULL,
      importance text NOT NULL,
      model text NOT NULL,
      UNIQUE (task_id, question, position),
      FOREIGN KEY (task_id, question) REFERENCES questions ON DELETE CASCADE
    );
  `;
}
