import { SqlMigration } from './sql-migration.js';

export class SampledJudging1790000000039 extends SqlMigration {
  protected readonly sql = `
    -- Drawn with the task, so that turning the sample off and on gives the same order.
    ALTER TABLE tasks ADD sample_seed text NOT NULL DEFAULT gen_random_uuid()::text;

    -- The three tables are derived, as the other stored scores are. Only a task that is judged on a sample has rows.
    CREATE TABLE model_questions (
      task_id uuid NOT NULL,
      question text NOT NULL,
      judged json NOT NULL,
      PRIMARY KEY (task_id, question),
      FOREIGN KEY (task_id, question) REFERENCES judged_questions ON DELETE CASCADE
    );

    CREATE TABLE model_values (
      run_id uuid NOT NULL REFERENCES run_scores ON DELETE CASCADE,
      question text NOT NULL,
      value json NOT NULL,
      PRIMARY KEY (run_id, question)
    );

    CREATE TABLE task_samples (
      task_id uuid PRIMARY KEY REFERENCES task_scores ON DELETE CASCADE,
      estimates json,
      progress json NOT NULL
    );
  `;
}
