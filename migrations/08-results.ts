import { SqlMigration } from './sql-migration.js';

export class Results1790000000008 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE publications (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      number integer NOT NULL,
      published_by uuid NOT NULL REFERENCES users,
      published_at timestamptz NOT NULL DEFAULT now(),
      note text,
      PRIMARY KEY (campaign_id, number)
    );
    CREATE TRIGGER frozen BEFORE UPDATE OR DELETE OR TRUNCATE ON publications
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    -- A publication that has no row for a task carries over the task's latest one, terms included.
    CREATE TABLE published_tasks (
      task_id uuid NOT NULL REFERENCES tasks,
      number integer NOT NULL,
      campaign_id uuid NOT NULL,
      audience text NOT NULL CHECK (audience IN ('participants', 'public')),
      anonymous boolean NOT NULL,
      stage text NOT NULL CHECK (stage IN ('preliminary', 'final')),
      appeals_until timestamptz CHECK ((appeals_until IS NOT NULL) = (stage = 'preliminary')),
      ranking jsonb NOT NULL,
      changes jsonb,
      -- The public is told what changed since what it was shown, never since figures kept to the participants.
      public_changes jsonb,
      verdicts jsonb NOT NULL,
      PRIMARY KEY (task_id, number),
      FOREIGN KEY (campaign_id, number) REFERENCES publications
    );
    CREATE TRIGGER frozen BEFORE UPDATE OR DELETE OR TRUNCATE ON published_tasks
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    -- What lies behind a published ranking. judgments: the serials of those that counted, by question.
    CREATE TABLE published_details (
      task_id uuid NOT NULL,
      number integer NOT NULL,
      setup jsonb NOT NULL,
      questions jsonb NOT NULL,
      judgments jsonb NOT NULL,
      analysis jsonb NOT NULL,
      PRIMARY KEY (task_id, number),
      FOREIGN KEY (task_id, number) REFERENCES published_tasks
    );
    CREATE TRIGGER frozen BEFORE UPDATE OR DELETE OR TRUNCATE ON published_details
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    CREATE TABLE published_runs (
      task_id uuid NOT NULL,
      number integer NOT NULL,
      run_id uuid NOT NULL REFERENCES runs,
      later boolean NOT NULL,
      by_question jsonb NOT NULL,
      responses jsonb NOT NULL,
      PRIMARY KEY (task_id, number, run_id),
      FOREIGN KEY (task_id, number) REFERENCES published_tasks
    );
    CREATE TRIGGER frozen BEFORE UPDATE OR DELETE OR TRUNCATE ON published_runs
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    -- The subject is a team or a run. Naming the teams of one task must not unmask those of another.
    CREATE TABLE pseudonyms (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      task_id uuid NOT NULL REFERENCES tasks,
      subject uuid NOT NULL,
      name text NOT NULL,
      PRIMARY KEY (task_id, subject),
      UNIQUE (campaign_id, name)
    );

    CREATE TABLE rule_changes (
      serial bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      task_id uuid NOT NULL REFERENCES tasks,
      changed_at timestamptz NOT NULL,
      rule text NOT NULL,
      what jsonb NOT NULL
    );

    CREATE TABLE appeals (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL,
      number integer NOT NULL,
      team_id uuid NOT NULL REFERENCES teams,
      run_id uuid NOT NULL REFERENCES runs,
      question text NOT NULL,
      rank integer NOT NULL,
      unit text NOT NULL,
      -- Null when the response is NIL, which is no item.
      item_id uuid REFERENCES items,
      document text,
      answer text,
      passage text,
      contested text NOT NULL,
      reasons text NOT NULL,
      filed_by uuid NOT NULL REFERENCES users,
      filed_at timestamptz NOT NULL,
      decided_by uuid REFERENCES users,
      decided_at timestamptz,
      outcome text CHECK (outcome IN ('upheld', 'changed')),
      label text,
      reply text,
      CHECK (num_nulls(decided_by, decided_at, outcome, label, reply) IN (0, 5)),
      FOREIGN KEY (task_id, number) REFERENCES published_tasks
    );
    CREATE UNIQUE INDEX one_appeal_a_publication ON appeals (task_id, team_id, question, item_id, number)
      NULLS NOT DISTINCT;
    CREATE UNIQUE INDEX one_open_appeal ON appeals (task_id, team_id, question, item_id)
      NULLS NOT DISTINCT WHERE decided_at IS NULL;
  `;
}
