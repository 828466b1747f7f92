import { SqlMigration } from './sql-migration.js';

export class Questions1790000000005 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE questions (
      task_id uuid NOT NULL REFERENCES tasks,
      id text NOT NULL,
      position integer NOT NULL,
      text text NOT NULL,
      type text NOT NULL,
      expected_count integer,
      answers jsonb NOT NULL,
      rewording_of text,
      withdrawn text,
      tags jsonb NOT NULL,
      PRIMARY KEY (task_id, id)
    );
  `;
}
