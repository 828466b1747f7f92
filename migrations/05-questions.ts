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
      source jsonb,
      rewording_of text,
      withdrawn text,
      tags jsonb NOT NULL,
      -- Teams had it when it was last withdrawn, so they may know of it.
      withdrawn_after_release boolean NOT NULL DEFAULT false,
      PRIMARY KEY (task_id, id)
    );

    CREATE TABLE task_images (
      task_id uuid PRIMARY KEY REFERENCES tasks,
      file_id uuid NOT NULL REFERENCES files ON DELETE CASCADE
    );

    -- A report outlives its question.
    CREATE TABLE question_reports (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      question text NOT NULL,
      -- It comes from a team, or else from a judge.
      team_id uuid REFERENCES teams,
      judge_user_id uuid REFERENCES users CHECK ((team_id IS NULL) <> (judge_user_id IS NULL)),
      message text NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      reply text,
      replied_at timestamptz,
      closed boolean NOT NULL DEFAULT false
    );
    CREATE UNIQUE INDEX one_open_report ON question_reports (task_id, team_id, question) WHERE NOT closed;

    CREATE TABLE announcements (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      task_id uuid REFERENCES tasks ON DELETE CASCADE,
      -- Either an organizer's words, or a list of changes to questions.
      title text,
      body text,
      changes jsonb NOT NULL,
      change_count integer NOT NULL,
      -- The tasks whose questions must be released before a team reads it.
      awaits uuid[] NOT NULL,
      created_at timestamptz NOT NULL DEFAULT clock_timestamp()
    );
    CREATE INDEX announcements_of_campaign ON announcements (campaign_id);

    CREATE TABLE announcement_reads (
      announcement_id uuid NOT NULL REFERENCES announcements ON DELETE CASCADE,
      user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
      PRIMARY KEY (announcement_id, user_id)
    );

    -- The dates and the question ids that the last campaign folder gave, to tell them from later edits.
    CREATE TABLE applied_folders (
      task_id uuid PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
      applied jsonb NOT NULL
    );
  `;
}
