import { SqlMigration } from './sql-migration.js';

export class Nuggets1790000000034 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE questions
      ADD nuggets jsonb CHECK (jsonb_array_length(nuggets) > 0),
      -- The highest number that an id such as n7 has ever had, so that no id is given twice.
      ADD last_nugget integer NOT NULL DEFAULT 0;

    -- The judges who have opened a task's nuggets, and so know its key.
    CREATE TABLE nugget_readers (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      judge_id uuid NOT NULL REFERENCES judges,
      PRIMARY KEY (task_id, judge_id)
    );
  `;
}
