import { SqlMigration } from './sql-migration.js';

export class ModelReplies1790000000037 extends SqlMigration {
  protected readonly sql = `
    -- A cache, so that work which is started again pays for no call twice. Backups leave it out.
    CREATE TABLE model_replies (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      digest text NOT NULL,
      -- JSON, as text: a model may write characters that jsonb refuses.
      body text NOT NULL,
      PRIMARY KEY (task_id, digest)
    );
  `;
}
