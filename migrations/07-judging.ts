import { SqlMigration } from './sql-migration.js';

export class Judging1790000000007 extends SqlMigration {
  protected readonly sql = `
    -- A judge is an account, or only a name in an imported table.
    CREATE TABLE judges (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      user_id uuid REFERENCES users,
      imported_name text,
      UNIQUE (campaign_id, user_id),
      UNIQUE (campaign_id, imported_name)
    );

    -- Ids are random, so that they tell nothing of runs or ranks.
    CREATE TABLE items (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL,
      question text NOT NULL,
      key_hash text NOT NULL,
      unit text NOT NULL,
      document text,
      answer text,
      passage text,
      -- Makes it a ballot, on these runs in this order.
      runs uuid[] CHECK ((runs IS NOT NULL) = (unit = 'ballot')),
      -- A live run gave it, and nothing but judges' labels can settle it.
      needs_judges boolean NOT NULL DEFAULT false,
      -- Only runs that came after the campaign have given it.
      later boolean NOT NULL DEFAULT false,
      FOREIGN KEY (task_id, question) REFERENCES questions,
      UNIQUE (task_id, question, key_hash)
    );

    CREATE TABLE pool_entries (
      run_id uuid NOT NULL,
      question text NOT NULL,
      rank integer NOT NULL,
      item_id uuid NOT NULL REFERENCES items ON DELETE CASCADE,
      PRIMARY KEY (run_id, question, rank, item_id),
      FOREIGN KEY (run_id, question, rank) REFERENCES responses ON DELETE CASCADE
    );
    CREATE INDEX pool_entries_of_item ON pool_entries (item_id);

    CREATE TABLE leases (
      task_id uuid NOT NULL,
      question text NOT NULL,
      judge_id uuid NOT NULL REFERENCES judges,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (task_id, question, judge_id),
      FOREIGN KEY (task_id, question) REFERENCES questions ON DELETE CASCADE
    );

    CREATE TABLE assignments (
      item_id uuid NOT NULL REFERENCES items ON DELETE CASCADE,
      judge_id uuid NOT NULL REFERENCES judges,
      slot integer NOT NULL CHECK (slot >= 1),
      -- Whether the judge's latest judgment, the one with this sequence, is a label rather than an undo.
      done boolean NOT NULL DEFAULT false,
      sequence bigint NOT NULL DEFAULT 0,
      specialist boolean NOT NULL DEFAULT false,
      imported boolean NOT NULL DEFAULT false,
      PRIMARY KEY (item_id, judge_id),
      UNIQUE (item_id, slot)
    );
    CREATE INDEX assignments_of_judge ON assignments (judge_id, done);
    CREATE INDEX imported_assignments ON assignments (item_id) WHERE imported;

    -- An imported table may bring more labels than the task asks for; nobody is handed an item beyond its slots.
    CREATE FUNCTION enforce_judge_slots() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF NEW.slot > (SELECT (t.rules #>> '{judging,judges}')::integer
                     FROM items i JOIN tasks t ON t.id = i.task_id WHERE i.id = NEW.item_id) THEN
        RAISE EXCEPTION 'the item has all its judges' USING ERRCODE = 'check_violation', CONSTRAINT = 'judge_slots';
      END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER judge_slots BEFORE INSERT OR UPDATE OF slot ON assignments FOR EACH ROW
      WHEN (NOT NEW.imported) EXECUTE FUNCTION enforce_judge_slots();

    CREATE TABLE judgments (
      -- Chosen by the sender, so that a request can be sent again.
      id uuid PRIMARY KEY,
      serial bigint GENERATED ALWAYS AS IDENTITY,
      -- The order in which one person made their labels, whatever order they arrived in.
      sequence bigint NOT NULL,
      item_id uuid NOT NULL REFERENCES items,
      judge_id uuid REFERENCES judges,
      role text NOT NULL CHECK (role IN ('judge', 'adjudicator', 'verdict')),
      -- Null takes a label back.
      label text CHECK (label IN ('correct', 'incorrect', 'inexact', 'unsupported', 'voted')),
      answers jsonb CHECK ((answers IS NOT NULL) = (label IS NOT DISTINCT FROM 'voted')),
      class text,
      comment text,
      referred boolean NOT NULL DEFAULT false,
      milliseconds integer,
      imported boolean NOT NULL DEFAULT false,
      -- Kept but not counted: its judge no longer had the item, or judging had ended.
      surplus boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL DEFAULT now(),
      CHECK (role <> 'judge' OR judge_id IS NOT NULL)
    );
    CREATE INDEX judgments_of_item ON judgments (item_id, judge_id);
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON judgments
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    CREATE TABLE judgments_set_aside (judgment_id uuid PRIMARY KEY REFERENCES judgments);
    CREATE VIEW counted_judgments AS SELECT * FROM judgments j
      WHERE NOT surplus AND NOT EXISTS (SELECT FROM judgments_set_aside WHERE judgment_id = j.id);

    -- An inconsistency or a sampled verdict that an adjudicator let stand. The id is a digest of its verdicts.
    CREATE TABLE verdict_checks (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      id text NOT NULL,
      judge_id uuid NOT NULL REFERENCES judges,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (task_id, id)
    );

    CREATE TABLE practice_examples (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      serial bigint GENERATED ALWAYS AS IDENTITY,
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      -- Null for an example that the organizer wrote.
      item_id uuid UNIQUE REFERENCES items,
      content json NOT NULL,
      label text NOT NULL,
      explanation text NOT NULL
    );

    CREATE TABLE practice_answers (
      example_id uuid NOT NULL REFERENCES practice_examples ON DELETE CASCADE,
      judge_id uuid NOT NULL REFERENCES judges,
      label text NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (example_id, judge_id)
    );

    -- A share that a judge took away. known_rows: by item, what its row held at the export or at the last import.
    CREATE TABLE workbooks (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      judge_id uuid NOT NULL REFERENCES judges,
      known_rows jsonb NOT NULL
    );

    CREATE TABLE excluded_judges (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      judge_id uuid NOT NULL REFERENCES judges,
      reason text NOT NULL,
      PRIMARY KEY (task_id, judge_id)
    );
  `;
}
