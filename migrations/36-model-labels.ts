import { SqlMigration } from './sql-migration.js';

/** Stored scores follow a model's labels only where the task's rules name that model. */
function noteChanges(event: 'INSERT' | 'UPDATE' | 'DELETE'): string {
  return `
    CREATE TRIGGER note_${event.toLowerCase()}_on_model_labels AFTER ${event} ON model_labels
      REFERENCING ${event === 'DELETE' ? 'OLD' : 'NEW'} TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION note_model_labels();`;
}

export class ModelLabels1790000000036 extends SqlMigration {
  protected readonly sql = `
    -- One model under one prompt. Its labels under another prompt have another name.
    CREATE TABLE label_models (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      name text NOT NULL,
      -- The version of the prompt. Null if the labels came without one.
      prompt text,
      -- Rises with each change of its labels.
      revision integer NOT NULL DEFAULT 0,
      updated_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (task_id, name)
    );

    -- A label has its own copy of its item, and meets the pool's on key_hash. So it adds nothing to the pool.
    CREATE TABLE model_labels (
      model_id uuid NOT NULL REFERENCES label_models ON DELETE CASCADE,
      task_id uuid NOT NULL,
      question text NOT NULL,
      key_hash text NOT NULL,
      runs uuid[],
      content jsonb NOT NULL,
      value jsonb NOT NULL,
      reason text,
      PRIMARY KEY (task_id, question, model_id, key_hash),
      FOREIGN KEY (task_id, question) REFERENCES questions ON DELETE CASCADE
    );
    CREATE INDEX labels_of_model ON model_labels (model_id);

    CREATE FUNCTION rules_name_model(rules jsonb, name text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
      SELECT jsonb_path_exists(rules - 'settings' - 'leaderboard', 'strict $.** ? (@ == $name)', jsonb_build_object('name', name))
    $$;

    CREATE FUNCTION note_model_labels() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
    BEGIN
      INSERT INTO task_changes (task_id, question)
      SELECT DISTINCT task_id, question FROM changed WHERE model_id = ANY (ARRAY(
        SELECT m.id FROM label_models m JOIN tasks t ON t.id = m.task_id
        WHERE m.id IN (SELECT model_id FROM changed) AND rules_name_model(t.rules, m.name)));
      RETURN NULL;
    END $$;
    ${noteChanges('INSERT')}
    ${noteChanges('UPDATE')}
    ${noteChanges('DELETE')}
  `;
}
